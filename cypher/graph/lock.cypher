CYPHER 5
// Takes the writers' lock, and nothing else.
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
RETURN graph {.*} AS graph
