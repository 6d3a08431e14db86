CYPHER 5
// The documents that have verdicts.
MATCH (verdict:Verdict)-[:ON]->(document) WHERE verdict.kgId IS NOT NULL
WITH DISTINCT document
RETURN document.text AS text,
  //include verdicts
  AS verdicts
ORDER BY text
