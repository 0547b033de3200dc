UNWIND $sources AS source
MATCH (:StopicPaper {id: source})-[link:USES]->(target:StopicDataset)
RETURN source, collect([target.id, properties(link)]) AS links
