CYPHER 5
MATCH (example:Example) WHERE example.kgId IS NOT NULL
RETURN example.text AS text, example.labels AS labels
ORDER BY example.kgId
