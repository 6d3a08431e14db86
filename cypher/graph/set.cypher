CYPHER 5
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
SET graph += $properties
