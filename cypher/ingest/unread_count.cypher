MATCH (paper:StopicUnread) RETURN count(paper) AS papers
