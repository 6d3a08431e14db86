CYPHER 5
// Drops the ontology and the starter's examples. What documents say stays.
//include lock
CALL () {
  MATCH (node:Class) WHERE node.kgId IS NOT NULL RETURN node
  UNION ALL MATCH (node:RelationType) WHERE node.kgId IS NOT NULL RETURN node
  UNION ALL MATCH (node:Term) WHERE node.kgId IS NOT NULL RETURN node
  UNION ALL MATCH (node:KgOntologyPart) RETURN node
  UNION ALL MATCH (node:Example) WHERE node.kgId IS NOT NULL AND node.kgSample RETURN node
}
WITH node WHERE $replace
DETACH DELETE node
WITH count(*) AS dropped
CALL () {
  WITH 1 AS _ WHERE $replace
  MATCH (tally:KgFact {known: true})
  RETURN collect(tally {.head, .type, .tail, known: false}) AS changes
}
//include adjust_facts
CALL () {
  WITH 1 AS _ WHERE $replace
  MATCH (entity:Entity) WHERE entity.kgId IS NOT NULL AND entity.known
  SET entity += {known: null, iri: null, embedding: null}
  RETURN collect(entity) AS released
}
//include prune_entities
RETURN dropped
