CYPHER 5
MATCH (model:Model) WHERE model.kgId IS NOT NULL
RETURN model.name AS name, model.active AS active, model.recipe AS recipe,
       model.encoder AS encoder, model.examples AS examples,
       round(model.mentionF1, 3) AS mentionF1,
       round(model.statementF1, 3) AS statementF1
ORDER BY model.created
