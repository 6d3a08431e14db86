CYPHER 5
// Stores $ruling, or removes the ruling $undo, and queues the documents that mention $keys.
// Readings that were made before this do not have the new `naming`, so they too stay pending.
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
SET graph.naming = coalesce(graph.naming, 0) + 1
FOREACH (row IN CASE WHEN $ruling IS NULL THEN [] ELSE [$ruling] END |
  CREATE (ruling:KgRuling {kgId: toString(graph.naming), created: datetime()}) SET ruling += row)
WITH graph
CALL () { MATCH (ruling:KgRuling {kgId: $undo}) DETACH DELETE ruling }
CALL () {
  UNWIND $keys AS key
  MATCH (:Entity {kgId: key})<-[:KIND_OF*0..1]-()<-[:REFERS_TO]-()<-[:HAS_MENTION]-(document)
  WITH DISTINCT document
  SET document += {kgState: 'pending', kgAttempts: null}
}
RETURN toString(graph.naming) AS id
