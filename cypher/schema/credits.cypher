MATCH (source:StopicSource)
RETURN source {.name, .title, .url, .license, .credit} AS source ORDER BY source.name
