// Gives `entity` for `key`, `name` and `class`.
MERGE (entity:Entity {kgId: key})
ON CREATE SET entity.name = name, entity.class = class
WITH *
CALL (entity, class) {
  WITH entity WHERE size(labels(entity)) = 1
  SET entity:$(class + CASE
    WHEN class =~ ('(Class|RelationType|Term|Document|Mention|Opinion|Entity|Verdict|Example|Model|'
                   + 'Kg[A-Z].*)_*')
    THEN '_' ELSE '' END)
  WITH entity
  MATCH (kind:Class {kgId: class})
  CREATE (entity)-[:INSTANCE_OF]->(kind)
}
