CYPHER 5
// Links again the documents and mentions of the $changed tags.
UNWIND $changed AS tag
CALL (tag) {
  MATCH (document:Document {kgAsset: tag}) WHERE document.kgDay IS NOT NULL
  //include link_document
}
CALL (tag) {
  MATCH (:Entity {kgTag: tag})<-[:REFERS_TO]-(mention)
  FOREACH (old IN [(mention)-[edge:NAMES_ASSET]->() | edge] | DELETE old)
  WITH mention
  MATCH (:KgTag {kgId: tag})-[:TAGS]->(asset)
  CREATE (mention)-[:NAMES_ASSET]->(asset)
}
