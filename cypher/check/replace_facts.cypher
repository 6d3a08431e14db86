CYPHER 5
// Each of $items has the `tallies` and `edges` to delete, and the `changes` that make its fact anew.
CALL () {
  UNWIND $items AS item
  UNWIND item.tallies AS key
  MATCH (tally:KgFact {kgId: key})
  DETACH DELETE tally
}
CALL () {
  UNWIND $items AS item
  UNWIND item.edges AS id
  MATCH ()-[edge]->() WHERE elementId(edge) = id
  DELETE edge
}
WITH COLLECT { UNWIND $items AS item UNWIND item.changes AS change RETURN change } AS changes
//include adjust_facts
