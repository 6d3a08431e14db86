CYPHER 5
// A document's cost is split evenly among the items that it is about, so the rows add up.
//include scoped
WITH CASE $by WHEN 'asset' THEN [nullIf(document.kgAsset, '')] ELSE document.kgItems END AS keys,
     count(*) AS orders, sum(toFloatOrNull(document.cost)) AS cost,
     count(document.kgFaults) AS failures, collect(document)[..5] AS cited
UNWIND coalesce(keys, [null]) AS key
OPTIONAL MATCH (item:Entity {kgId: key})
WITH *, CASE WHEN $by = 'kind' THEN coalesce([(item)-[:KIND_OF]->(kind) | kind][0], item)
        ELSE item END AS entity
// An order on the left and the right track is one order on tracks.
WITH keys, orders, cost, failures, cited, coalesce(entity.kgId, key) AS key, entity,
     count(*) AS shares
WITH key, entity, sum(orders) AS orders, sum(failures) AS failures,
     sum(1.0 * cost * shares / coalesce(size(keys), 1)) AS cost, collect(cited)[..5] AS cited
WITH *, reduce(all = [], some IN cited | all + some)[..5] AS cited
RETURN CASE WHEN key IS NULL THEN 'unattributed'
            ELSE coalesce(entity.name, toStringOrNull(cited[0].asset)) END AS name,
       entity.class AS class, orders, failures, toFloat(cost) AS cost,
       [document IN cited | document.id] AS documents
ORDER BY cost DESC, orders DESC, name
