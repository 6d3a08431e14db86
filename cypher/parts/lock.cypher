// Every writer takes this one lock first, so that writers queue and never deadlock. The value is
// constant: a SET that reads its own property takes a second lock, on which waiters do deadlock.
CALL () {
  MERGE (graph:KgGraph {kgId: 'graph'})
  SET graph.lock = true
}
