CYPHER 5
//include lock
UNWIND range(0, size($keys) - 1) AS i
MATCH (entity:Entity {kgId: $keys[i]})
SET entity.kgIndexed = true
WITH entity, i
CALL db.create.setNodeVectorProperty(entity, 'kgMeaning', $vectors[i])
