CYPHER 5
MATCH (graph:KgGraph {kgId: 'graph'}) WHERE graph.assetLabel IS NOT NULL
CALL () {
  MATCH (document:Document) WHERE document.kgAsset > '' AND document.kgDay IS NOT NULL
  WITH document.kgAsset AS key, collect(document) AS documents
  RETURN key, toStringOrNull(documents[0].asset) AS written, documents
  UNION ALL
  MATCH (entity:Entity)<-[:REFERS_TO]-()<-[:HAS_MENTION]-(document) WHERE entity.kgTag IS NOT NULL
  RETURN entity.kgTag AS key, entity.name AS written, collect(document) AS documents
}
WITH * WHERE NOT EXISTS { (:KgTag {kgId: key})-[:TAGS]->() }
UNWIND documents AS document
WITH key, min(written) AS tag, collect(DISTINCT document) AS documents
RETURN tag, size(documents) AS orders, [document IN documents[..5] | document.id] AS documents
ORDER BY orders DESC, tag
