CYPHER 5
MATCH (graph:KgGraph {kgId: 'graph'})
RETURN coalesce(graph.naming, 0) AS naming,
       COLLECT { MATCH (ruling:KgRuling) RETURN ruling {.*} ORDER BY ruling.created } AS rulings
