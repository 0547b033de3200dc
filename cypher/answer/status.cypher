// Stubs, and the links that touch them, are not counted.
// Neo4j keeps a count for each label, and for each type of link with a label at one end. Those give
// the answer at once, unless another program's nodes share our labels or types: then it is a scan.
CALL () { MATCH (:StopicPaper) RETURN count(*) AS works }
CALL () { MATCH (:StopicDataset) RETURN count(*) AS entries }
CALL () { MATCH (:StopicWord) RETURN count(*) AS words }
CALL () { MATCH (:Paper) RETURN count(*) AS papers }
CALL () { MATCH (:Dataset) RETURN count(*) AS datasets }
CALL () { MATCH (:Stub) RETURN count(*) AS stubs }
CALL () { MATCH ()-[:CITES]->() RETURN count(*) AS cites }
CALL () { MATCH (:StopicPaper)-[:CITES]->() RETURN count(*) AS citesFromOurs }
CALL () { MATCH ()-[:CITES]->(:StopicPaper) RETURN count(*) AS citesToOurs }
CALL () { MATCH (:Stub)-[:CITES]->() RETURN count(*) AS citesFromStubs }
CALL () { MATCH ()-[:CITES]->(:Stub) RETURN count(*) AS citesToStubs }
CALL () { MATCH ()-[:USES]->() RETURN count(*) AS uses }
CALL () { MATCH (:StopicPaper)-[:USES]->() RETURN count(*) AS usesFromOurs }
CALL () { MATCH ()-[:USES]->(:StopicDataset) RETURN count(*) AS usesToOurs }
CALL () { MATCH (:Stub)-[:USES]->() RETURN count(*) AS usesFromStubs }
CALL () { MATCH ()-[:USES]->(:Stub) RETURN count(*) AS usesToStubs }
WITH *, papers + datasets + stubs = works + entries
  AND cites = citesFromOurs = citesToOurs AND uses = usesFromOurs = usesToOurs AS onlyOurs
OPTIONAL MATCH (graph:StopicGraph)
RETURN graph.live AS model, CASE WHEN onlyOurs THEN {
  papers: papers,
  datasets: datasets,
  words: words,
  // A link between two stubs has been taken away twice.
  citations: cites - citesFromStubs - citesToStubs + CASE WHEN citesFromStubs * citesToStubs = 0
    THEN 0 ELSE COUNT { (:Stub)-[:CITES]->(:Stub) } END,
  usages: uses - usesFromStubs - usesToStubs + CASE WHEN usesFromStubs * usesToStubs = 0
    THEN 0 ELSE COUNT { (:Stub)-[:USES]->(:Stub) } END
} ELSE {
  papers: COUNT { (:StopicPaper:Paper) },
  datasets: COUNT { (:StopicDataset:Dataset) },
  words: words,
  citations: COUNT { (:StopicPaper:Paper)-[:CITES]->(:StopicPaper:Paper) },
  usages: COUNT { (:StopicPaper:Paper)-[:USES]->(:StopicDataset:Dataset) }
} END AS counts
