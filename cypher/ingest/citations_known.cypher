UNWIND $sources AS source
MATCH (:StopicPaper {id: source})-[link:CITES]->(target:StopicPaper)
RETURN source, collect([target.id, properties(link)]) AS links
