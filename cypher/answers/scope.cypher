CYPHER 5
// Turns {asset, from, to} into what `scoped` and `in_scope` read.
CALL () {
  UNWIND [$from, $to] AS given
  WITH given, toStringOrNull(given) AS text
  WITH *, CASE WHEN text =~ '\\d{4}' THEN ['-01-01', 'P1Y']
               WHEN text =~ '\\d{4}-\\d\\d' THEN ['-01', 'P1M'] ELSE ['', 'P1D'] END AS period
  WITH *, text + period[0] AS moment
  WITH *,
    //include day
    AS first
  RETURN collect({first: first, last: first + duration(period[1]) - duration('P1D')}) AS ends,
         min(CASE WHEN given IS NOT NULL AND first IS NULL THEN coalesce(text, '') END) AS unread
}
OPTIONAL MATCH (graph:KgGraph {kgId: 'graph'})
WITH *, coalesce([] + $asset, []) AS assets,
  //include undated
  AS undated
CALL (graph, assets) {
  UNWIND assets AS tag
  WITH tag AS given,
    //include asset_key
    AS key
  CALL (graph, given, key) {
    WITH graph WHERE graph.assetLabel IS NOT NULL
    CALL (graph, given, key) {
      MATCH (:KgTag {kgId: key})-[:TAGS]->(node) RETURN node
      UNION
      // One that the user added after the last linking.
      WITH graph WHERE NOT EXISTS { (:KgTag {kgId: key}) }
      MATCH (node:$(graph.assetLabel)) WHERE node[graph.assetKey] = given RETURN node
    }
    CALL (graph, node) {
      RETURN node AS below
      UNION
      WITH node WHERE graph.assetParent IS NOT NULL
      MATCH (node)<-[:$(graph.assetParent)*]-(below) RETURN below
      UNION
      WITH node WHERE graph.assetChild IS NOT NULL
      MATCH (node)-[:$(graph.assetChild)*]->(below) RETURN below
    }
    WITH below[graph.assetKey] AS tag WHERE tag IS NOT NULL
    RETURN collect(
      //include asset_key
    ) AS family
  }
  WITH given, key, family, key <> '' AND (family <> [] OR EXISTS { (:Entity {kgTag: key}) }
    OR EXISTS { MATCH (d:Document {kgAsset: key}) WHERE d.kgDay IS NOT NULL }) AS found
  UNWIND [key] + family AS member
  RETURN collect(DISTINCT member) AS tags,
         min(CASE WHEN NOT found THEN coalesce(toStringOrNull(given), '') END) AS unknown
}
RETURN CASE WHEN $asset IS NOT NULL THEN tags END AS tags, undated,
  COLLECT {
    MATCH (entity:Entity)<-[:REFERS_TO]-()<-[:HAS_MENTION]-(document)
    WHERE entity.kgTag IN tags AND NOT document.kgAsset IN tags
    RETURN DISTINCT document.kgId
  } AS naming,
  coalesce(ends[0].first, undated + duration({days: CASE WHEN $to IS NULL THEN 0 ELSE 1 END}))
    AS since,
  coalesce(ends[1].last, date('9999-12-31')) AS until,
  CASE
    WHEN unread IS NOT NULL THEN '"' + unread
      + '" is no date; write 2026-03-18, 2026-03 or 2026 for from and to.'
    WHEN unknown IS NOT NULL THEN 'No document is on the asset "' + unknown
      + '" or names it; check the tag, or load the file with --asset-column.'
    WHEN ends[0].first > ends[1].last THEN 'The period ends before it begins; swap from and to.'
    WHEN coalesce($from, $to) IS NOT NULL AND NOT EXISTS {
      MATCH (d:Document) WHERE d.kgAsset IS NOT NULL AND d.kgDay > undated
    } THEN 'No document has a date; load the file with --date-column, or give dates as 2026-03-18.'
  END AS error
