CYPHER 5
//include lock
MATCH (model:Model) WHERE model.kgId IS NOT NULL
SET model.active = (model.kgId = $name)
