CYPHER 5
// The TransR vectors as [key, vector] pairs, if they were trained on the ontology $fingerprint.
MATCH (:KgGraph {kgId: 'graph', embedded: $fingerprint})
RETURN COLLECT { MATCH (n:Class) WHERE n.kgId IS NOT NULL RETURN [n.kgId, n.embedding] } AS classes,
  COLLECT {
    MATCH (n:Entity) WHERE n.kgId IS NOT NULL AND n.known RETURN [n.kgId, n.embedding]
  } AS things,
  COLLECT {
    MATCH (n:RelationType) WHERE n.kgId IS NOT NULL RETURN [n.kgId, n.embedding]
  } AS types,
  COLLECT {
    MATCH (n:RelationType) WHERE n.kgId IS NOT NULL RETURN [n.kgId, n.projection]
  } AS projections
