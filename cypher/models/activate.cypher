CYPHER 5
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
SET graph.previousModel = coalesce(COLLECT {
  MATCH (model:Model {active: true}) WHERE model.kgId <> $name RETURN model.kgId
}[0], graph.previousModel)
WITH graph
MATCH (model:Model) WHERE model.kgId IS NOT NULL
SET model.active = (model.kgId = $name)
