// Links `document` to the user's node for its asset.
CALL (document) {
  MATCH (document)-[old:ON_ASSET]->()
  DELETE old
}
CALL (document) {
  MATCH (:KgTag {kgId: document.kgAsset})-[:TAGS]->(asset)
  CREATE (document)-[:ON_ASSET]->(asset)
}
