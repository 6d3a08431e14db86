CYPHER 5
// Each plain entity, with the documents that mention it or a kind of it.
MATCH (entity:Entity) WHERE entity.kgId IS NOT NULL AND NOT (entity)-[:KIND_OF]->()
CALL (entity) {
  MATCH (entity)<-[:KIND_OF*0..1]-()<-[:REFERS_TO]-(mention)<-[:HAS_MENTION]-(document)
  RETURN count(DISTINCT document) AS documents,
         min(substring(document.text, mention.start - CASE WHEN mention.start < 30
           THEN mention.start ELSE 30 END, mention.end - mention.start + 60)) AS example
}
RETURN entity.name AS name, entity.class AS class_name, entity.known IS NOT NULL AS known,
       documents, coalesce(example, '') AS example
ORDER BY documents DESC, name
