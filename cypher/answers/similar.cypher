CYPHER 5
// The classes nearest by their TransR vectors, each with some documents that mention it.
CALL () {
  //include scoped
  WITH document LIMIT 2000
  MATCH (document)-[:HAS_MENTION]->(mention)
  WITH mention.class AS name, collect(DISTINCT document.id)[..5] AS ids
  RETURN collect({name: name, ids: ids}) AS cited
}
MATCH (given:Class {kgId: $key})
MATCH (other:Class) WHERE other.kgId <> $key AND size(other.embedding) = size(given.embedding)
// Neo4j gives (1 + cosine) / 2.
WITH *, 2 * vector.similarity.cosine(given.embedding, other.embedding) - 1 AS similarity
ORDER BY similarity DESC LIMIT $limit
RETURN other.name AS class, round(similarity, 3) AS similarity,
       coalesce([some IN cited WHERE some.name = other.kgId | some.ids][0], []) AS documents
