CYPHER 5
// Each way of finding gives a ranking, and they are fused by reciprocal rank. A document is found
// by meaning through the entities that it mentions.
CALL () {
  CALL () {
    CALL db.index.fulltext.queryNodes('kgEntityWords',
      'name:(' + $reply.anyWord + ')', {limit: 50 + $limit})
    YIELD node
    WITH node WHERE node.kgRole IS NOT NULL
    RETURN 'words' AS way, collect(node) AS nodes
    UNION ALL
    // The model's own reading knows synonyms, so what it names comes first.
    CALL () {
      UNWIND $reply.named + $reply.entities AS key
      MATCH (node:Entity {kgId: key})
      RETURN node, 1 + size(key) AS score
      UNION ALL
      WITH 1 AS _ WHERE $reply.meaning <> []
      CALL db.index.vector.queryNodes('kgEntityMeaning', 50 + $limit, $reply.meaning)
      YIELD node, score
      WITH node, score WHERE score > 0.75  // a cosine of 0.5
      RETURN node, score
    }
    WITH node, max(score) AS score ORDER BY score DESC
    RETURN 'meaning' AS way, collect(node) AS nodes
  }
  UNWIND range(0, size(nodes) - 1) AS rank
  WITH nodes[rank] AS entity, sum(1.0 / (10 + rank)) AS score, collect(way) AS ways
  ORDER BY score DESC, entity.kgId
  CALL (entity) {
    MATCH (entity)<-[:KIND_OF*0..1]-()<-[:REFERS_TO]-()<-[:HAS_MENTION]-(document)
    WITH document LIMIT 10000
    WITH DISTINCT document WHERE
      //include in_scope
    WITH document LIMIT $limit + 5
    RETURN collect(document) AS cited
  }
  WITH * WHERE cited <> []
  WITH * LIMIT $limit
  RETURN collect({node: entity, score: score, ways: ways, cited: cited}) AS entities
}
CALL (entities) {
  CALL (entities) {
    CALL db.index.fulltext.queryNodes('kgDocumentWords', 'text:(' + $reply.anyWord + ')')
    YIELD node AS document
    WITH document WHERE
      //include in_scope
    WITH document LIMIT 50 + $limit
    RETURN 'words' AS way, collect(document) AS nodes
    UNION ALL
    UNWIND [found IN entities WHERE 'meaning' IN found.ways] AS found
    UNWIND found.cited AS document
    WITH document, max(found.score) + sum(found.score) / 10 AS score
    ORDER BY score DESC, document.kgDay DESC
    RETURN 'meaning' AS way, collect(document) AS nodes
  }
  UNWIND range(0, size(nodes) - 1) AS rank
  WITH nodes[rank] AS document, sum(1.0 / (10 + rank)) AS score, collect(way) AS ways
  ORDER BY score DESC, document.kgId LIMIT $limit
  RETURN collect({node: document, score: score, ways: ways, cited: [document]}) AS documents
}
UNWIND entities + documents AS found
WITH found, found.node AS document, found.node.kgState IS NULL AS entity
RETURN CASE WHEN entity THEN 'entity' ELSE 'document' END AS kind,
  CASE WHEN entity THEN found.node.name ELSE
    //include excerpt
  END AS name,
  CASE WHEN entity THEN found.node.class END AS class, round(5 * found.score, 3) AS score,
  found.ways AS matched, [cited IN found.cited[..5] | cited.id] AS documents, found.node AS node
