CYPHER 5
// The entities that $name means: by key or by name, or with $spelling by how a mention is written.
CALL () {
  MATCH (entity:Entity) WHERE NOT $spelling AND entity.kgId IS NOT NULL
    AND (entity.kgId = $name OR toLower(entity.name) = toLower($name))
  RETURN entity
  UNION
  MATCH (mention:Mention)-[:REFERS_TO]->(named:Entity)
  WHERE $spelling AND named.kgId IS NOT NULL AND toLower(mention.name) = toLower($name)
  RETURN coalesce([(named)-[:KIND_OF]->(kind) | kind][0], named) AS entity
}
OPTIONAL MATCH (entity)-[:KIND_OF]->(kind)
RETURN entity.kgId AS key, entity.name AS name, entity.class AS class_name,
       coalesce(kind.kgId, '') AS kind_key, coalesce(kind.name, '') AS kind_name
ORDER BY key
