CYPHER 5
// The beginnings of distinct texts, spread over the documents by the order of their keys' ends.
MATCH (document:Document) WHERE document.kgId IS NOT NULL
WITH document ORDER BY reverse(document.kgId) LIMIT 20000
RETURN DISTINCT left(document.text, 3000) AS text
