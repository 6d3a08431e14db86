CYPHER 5
// Stores which nodes are the user's assets. With no label, what is stored stays.
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
FOREACH (_ IN CASE WHEN $label = '' THEN [] ELSE [1] END |
  SET graph += {assetLabel: $label, assetKey: $key, assetParent: nullIf($parent, ''),
                assetChild: nullIf($child, '')})
WITH graph, graph.assetLabel AS label, coalesce(graph.assetParent, graph.assetChild) AS edge
CALL (graph, label) {
  WITH label WHERE label IS NOT NULL
  MATCH (node:$(label)) WHERE node[graph.assetKey] IS NOT NULL AND node.kgId IS NULL
  WITH node LIMIT 1
  RETURN count(node) AS assets
}
CALL () { CALL db.relationshipTypes() YIELD relationshipType RETURN collect(relationshipType) AS types }
RETURN CASE
  WHEN label IS NULL OR graph.assetKey = '' OR ($label = '' AND $key + $parent + $child <> '')
    THEN 'Name the label of your asset nodes, and the key that holds their tag.'
  WHEN assets = 0 THEN 'No node of yours has the label "' + label + '" and the key "'
    + graph.assetKey + '"; check their spelling and case.'
  WHEN $parent <> '' AND $child <> '' THEN 'Name either the edge to the parent or that to the child.'
  WHEN $label <> '' AND NOT edge IN types
    THEN 'The graph has no edge "' + edge + '"; check its spelling and case.'
END AS error
