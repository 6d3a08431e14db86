CYPHER 5
// Vectors of meaning and links to the user's assets are left out, as the runtime makes them again.
//include own_nodes
WITH node WHERE NOT node:KgTag
RETURN elementId(node) AS id, labels(node) AS labels,
  node {.*, kgMeaning: null, kgIndexed: CASE WHEN node.kgIndexed IS NOT NULL THEN false END}
    AS properties,
  [(node)-[edge]->(other) WHERE other.kgId IS NOT NULL OR other:Mention |
   {type: type(edge), to: elementId(other), properties: properties(edge)}] AS edges
