// A paper whose text is new or changed is marked, until its words have been written.
UNWIND $rows AS row
MERGE (paper:StopicPaper {id: row.id})
WITH paper, row, [paper.title, coalesce(paper.abstract, ""), coalesce(paper.keywords, "")] AS before
SET paper += row, paper:Paper
REMOVE paper:Stub
WITH paper, before
WHERE before[0] IS NULL
   OR before <> [paper.title, coalesce(paper.abstract, ""), coalesce(paper.keywords, "")]
SET paper:StopicUnread
