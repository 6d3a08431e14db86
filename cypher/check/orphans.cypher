CYPHER 5
// Nodes of kegi's that nothing leads to or needs.
//include own_nodes
WITH node WHERE CASE
  WHEN node:Mention THEN NOT EXISTS { (:Document)-[:HAS_MENTION]->(node) }
  WHEN node:Opinion THEN NOT EXISTS { (:Document)-[:HAS_OPINION]->(node) }
  WHEN node:Verdict THEN NOT EXISTS { (node)-[:ON]->(:Document) }
  WHEN node:Entity THEN node.known IS NULL
    AND COUNT { (node)--() } = COUNT { (node)-[:INSTANCE_OF|KIND_OF]->() }
END
RETURN elementId(node) AS id, coalesce(node.name, node.head, node.aspect, '') AS name
