// Gives `entity` for `key`, `name` and `class`.
MERGE (entity:Entity {kgId: key})
ON CREATE SET entity.name = name, entity.class = class
WITH *
CALL (entity, class) {
  WITH entity WHERE size(labels(entity)) = 1
  SET entity:$(
    //include label
  )
  WITH entity
  MATCH (kind:Class {kgId: class})
  CREATE (entity)-[:INSTANCE_OF]->(kind)
}
