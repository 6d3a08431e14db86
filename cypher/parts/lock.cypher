// Every writer takes this one lock first, so that writers queue and never deadlock.
CALL () {
  MERGE (graph:KgGraph {kgId: 'graph'})
  SET graph.writes = coalesce(graph.writes, 0) + 1
}
