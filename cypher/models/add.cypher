CYPHER 5
//include lock
CREATE (model:Model {kgId: $model.name, active: false, created: datetime()})
SET model += $model
