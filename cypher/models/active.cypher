CYPHER 5
OPTIONAL MATCH (graph:KgGraph {kgId: 'graph'})
OPTIONAL MATCH (model:Model) WHERE model.kgId IS NOT NULL AND model.active
RETURN model.kgId AS name, coalesce(graph.naming, 0) AS naming, graph.previousModel AS previous
