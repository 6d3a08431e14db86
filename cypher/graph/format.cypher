CYPHER 5
OPTIONAL MATCH (graph:KgGraph {kgId: 'graph'})
RETURN graph.format AS format, graph.restoring AS restoring
