// A row is a paper's number, and the numbers of the works that it cites, in one string.
UNWIND $rows AS row
WITH [number IN split(row, " ") | toInteger(number)] AS numbers
UNWIND tail(numbers) AS cited
RETURN gds.graph.project($name, head(numbers), cited, {}, {
  undirectedRelationshipTypes: ["*"], readConcurrency: 1
})
