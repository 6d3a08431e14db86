CYPHER 5
MATCH (document:Document) WHERE document.kgId IS NOT NULL
RETURN document.kgId AS key, document.text AS text, document.kgState AS state,
  document.kgModel AS model, document.kgCounts AS counts,
  COLLECT {
    MATCH (document)-[:HAS_MENTION]->(mention)
    RETURN [mention.start, mention.end, mention.name, COUNT { (mention)-[:REFERS_TO]->(:Entity) }]
  } AS mentions,
  COLLECT {
    MATCH (document)-[:HAS_MENTION]->(from)-[s:STATES]->(to)
    WITH s, s.type AS type, [(from)-[:REFERS_TO]->(e) | e.kgId][0] AS head,
         [(to)-[:REFERS_TO]->(e) | e.kgId][0] AS tail
    RETURN [head, type, tail, s.factuality, toInteger(round(s.confidence * 100)), s.inferred]
  } AS statements
