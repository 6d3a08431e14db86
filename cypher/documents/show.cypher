CYPHER 5
WITH $id AS id, $source AS source
//include find_document
RETURN document {.*} AS document,
  COLLECT {
    MATCH (document)-[:HAS_MENTION]->(mention)-[:REFERS_TO]->(entity)
    RETURN mention {.start, .end, .name, .class, .factuality, .confidence, entity: entity.name}
    ORDER BY mention.start, mention.end DESC
  } AS mentions,
  COLLECT {
    MATCH (document)-[:HAS_MENTION]->(head)-[s:STATES]->(tail)
    RETURN [head.name, s.type, tail.name, s.confidence, s.factuality] ORDER BY head.start, tail.start
  } AS statements,
  CASE WHEN document IS NULL THEN 'The source "' + source + '" has no document "' + id
    + '"; check the id, or use --source.' END AS error
