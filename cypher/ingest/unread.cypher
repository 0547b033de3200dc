MATCH (paper:StopicUnread)
RETURN paper.id AS id, [paper.title, paper.abstract, paper.keywords] AS texts
LIMIT $limit
