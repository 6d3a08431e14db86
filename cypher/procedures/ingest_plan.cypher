CYPHER 5
// Turns $items, maps or nodes, into the `documents` that documents/store takes.
WITH $options AS o
CALL (o) {
  UNWIND range(0, size(coalesce($items, [])) - 1) AS index
  WITH index, $items[index] AS item
  WITH index, CASE WHEN item IS :: NODE NOT NULL THEN item END AS node,
       CASE WHEN item IS :: NODE | MAP THEN properties(item) END AS given
  WITH index, node, given, given[o.text] AS text,
       CASE WHEN given[o.id] IS :: STRING | INTEGER THEN toString(given[o.id]) END AS id,
       apoc.map.merge(
         apoc.map.removeKeys(coalesce(given, {}), [o.text, CASE o.id WHEN 'id' THEN 'id' END]),
         apoc.map.fromPairs([role IN ['asset', 'date', 'cost'] WHERE o[role] <> role
                             | [role, given[o[role]]]])) AS columns
  WITH *, [name IN keys(columns)
           WHERE NOT columns[name] IS :: PROPERTY VALUE][0] AS unstorable
  RETURN collect({index: index, node: node, text: coalesce(text, ''), columns: columns,
    // A node needs no id of its own: it keeps the document that was read from it before.
    id: coalesce(id, CASE WHEN node IS NOT NULL THEN coalesce(
      [(d:Document {source: $source})-[:READ_FROM]->(node) | d.id][0], randomUUID()) END),
    problem: CASE
      WHEN given IS NULL THEN 'is neither a map nor a node; pass maps such as {id: ..., text: ...}'
      WHEN node.kgId IS NOT NULL THEN 'is a node that kegi made; pass maps or your own nodes'
      WHEN node IS NULL AND NOT o.text IN keys(given) THEN 'has no "' + o.text
        + '"; name the key that holds the text with {text: ...}'
      WHEN NOT text IS :: STRING THEN 'has no string in "' + o.text
        + '"; convert it with toString()'
      WHEN size(text) > 2000000 THEN 'has more than 2,000,000 characters; split it'
      WHEN id IS NULL AND (node IS NULL OR o.id <> 'id' OR given.id IS NOT NULL)
        THEN 'has no string or integer in "' + o.id + '"; name the key of its id with {id: ...}'
      WHEN NOT 0 < size(id) <= 500 THEN 'needs an id of 1 to 500 characters'
      WHEN size(keys(columns)) > 2000 THEN 'has more than 2,000 columns; leave some out'
      WHEN unstorable IS NOT NULL THEN 'has a value in "' + unstorable
        + '" that a property cannot hold; flatten it or leave it out'
    END}) AS rows, count(text) AS texts
}
CALL (rows) {
  UNWIND rows AS row
  WITH row.id AS id, collect(row) AS same
  RETURN collect({id: id, text: same[-1].text, columns: same[-1].columns,
                  nodes: [r IN same WHERE r.node IS NOT NULL | r.node]}) AS documents,
         min(CASE WHEN any(r IN same WHERE r.text <> same[0].text) THEN id END) AS repeated
}
RETURN documents, documents <> [] AS storing, null AS file, coalesce(
  CASE WHEN size($source) > 500 THEN 'A source needs a name of at most 500 characters.' END,
  [r IN rows WHERE r.problem IS NOT NULL
   | 'Item ' + toString(r.index) + ' of the list ' + r.problem + '.'][0],
  'The id "' + repeated + '" comes with different texts; give each document its own id.',
  // One node may lack its text. If none in the graph has that property, the name is wrong.
  CASE WHEN rows <> [] AND texts = 0 AND rows[0].node IS NOT NULL AND NOT EXISTS {
    MATCH (other) WHERE other.kgId IS NULL AND other[o.text] IS NOT NULL
  } THEN 'The nodes have no property "' + o.text + '"; name the one that holds the text with '
    + '{text: ...}.' END) AS error
