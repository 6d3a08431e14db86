CYPHER 5
// The statements that make facts.
MATCH (document:Document)-[:HAS_MENTION]->(head)-[s:STATES {factuality: 'affirmed'}]->(tail)
WHERE document.kgId IS NOT NULL
MATCH (head)-[:REFERS_TO]->(one), (tail)-[:REFERS_TO]->(other) WHERE one <> other
WITH *, document.text AS text, document.kgSentences AS sentences
RETURN one.kgId AS head, s.type AS type, other.kgId AS tail, document.id AS document,
  document.source AS source, document.kgModel AS model, s.confidence AS confidence,
  coalesce(s.reviewed, false) AS reviewed,
  //include evidence
  AS evidence
