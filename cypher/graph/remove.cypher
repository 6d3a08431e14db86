CYPHER 5
// Deletes some of kegi's nodes.
CALL () {
  MATCH (node:KgRestoring) RETURN node  // what a restore that was cut short left
  UNION ALL
  //include own_nodes
  RETURN node
}
WITH node LIMIT 5000
DETACH DELETE node
RETURN count(*) AS removed
