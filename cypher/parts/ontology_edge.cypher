// Gives the ends `owner` and `class` of the ontology's edge `row`.
OPTIONAL MATCH (below:Class {kgId: row.from}) WHERE row.edge IN ['SUBCLASS_OF', 'RESTRICTS']
OPTIONAL MATCH (relation:RelationType {kgId: row.from})
WITH row, coalesce(below, relation) AS owner WHERE owner IS NOT NULL
MATCH (class:Class {kgId: row.to})
OPTIONAL MATCH (owner)-[edge]->(class)
WHERE type(edge) = row.edge AND coalesce(edge.type, '') = row.type
