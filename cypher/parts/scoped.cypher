// Gives each `document` in the scope that `answers/scope` worked out.
CALL () {
  // A scan follows the store's order, and so reads properties four times as fast as the index.
  WITH 1 AS _ WHERE $tags IS NULL
  MATCH (document:Document) USING SCAN document:Document
  WHERE $since <= document.kgDay <= $until
  RETURN document
  UNION ALL
  UNWIND coalesce($tags, []) AS tag
  MATCH (document:Document) USING INDEX document:Document(kgAsset, kgDay)
  WHERE document.kgAsset = tag AND $since <= document.kgDay <= $until
  RETURN document
  UNION ALL
  UNWIND $naming AS key
  MATCH (document:Document {kgId: key}) WHERE $since <= document.kgDay <= $until
  RETURN document
}
