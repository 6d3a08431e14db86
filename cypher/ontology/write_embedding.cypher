CYPHER 5
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
SET graph.embedded = $fingerprint
WITH graph
CALL () {
  UNWIND keys($classes) AS key
  MATCH (class:Class {kgId: key}) SET class.embedding = $classes[key]
}
CALL () {
  UNWIND keys($things) AS key
  MATCH (thing:Entity {kgId: key}) SET thing.embedding = $things[key]
}
CALL () {
  UNWIND keys($types) AS key
  MATCH (type:RelationType {kgId: key})
  SET type.embedding = $types[key], type.projection = $projections[key]
}
