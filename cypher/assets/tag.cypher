CYPHER 5
// Brings the KgTag nodes in line with the user's assets, and gives the tags that changed.
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
CALL (graph) {
  MATCH (marker:KgTag)-[old:TAGS]->(node)
  WITH marker, old, node, node[graph.assetKey] AS tag
  WHERE NOT graph.assetLabel IN labels(node) OR marker.kgId <>
    //include asset_key
  DELETE old
  RETURN collect(marker.kgId) AS lost
}
CALL (graph) {
  WITH graph WHERE graph.assetLabel IS NOT NULL
  MATCH (node:$(graph.assetLabel)) WHERE node.kgId IS NULL AND NOT (node)<-[:TAGS]-(:KgTag)
  WITH node, node[graph.assetKey] AS tag
  WITH node,
    //include asset_key
    AS key
  WHERE key <> ''
  MERGE (marker:KgTag {kgId: key})
  CREATE (marker)-[:TAGS]->(node)
  RETURN collect(key) AS gained
}
CALL () { MATCH (marker:KgTag) WHERE NOT (marker)-->() DELETE marker }
RETURN COLLECT { UNWIND lost + gained AS key RETURN DISTINCT key } AS changed
