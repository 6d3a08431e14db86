CYPHER 5
WITH 1 AS _ WHERE NOT EXISTS { (:Document {kgState: 'pending'}) }
MATCH (entity:Entity {kgIndexed: false})
RETURN entity.kgId AS key, entity.name AS name LIMIT 256
