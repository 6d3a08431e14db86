CYPHER 5
MATCH (graph:KgGraph {kgId: 'graph'})
DETACH DELETE graph
