CYPHER 5
MERGE (graph:KgGraph {kgId: 'graph'})
SET graph += $properties
