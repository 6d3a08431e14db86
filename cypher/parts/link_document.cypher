// Links `document` to the user's node for its asset. An edge that the user made stays.
CALL (document) {
  MATCH (document)-[old:ON_ASSET {kgLinked: true}]->()
  DELETE old
}
CALL (document) {
  MATCH (:KgTag {kgId: document.kgAsset})-[:TAGS]->(asset)
  CREATE (document)-[:ON_ASSET {kgLinked: true}]->(asset)
}
