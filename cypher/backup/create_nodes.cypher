CYPHER 5
UNWIND $rows AS row
CREATE (node:KgRestoring {kgOld: row.id})
SET node:$(row.labels), node += row.properties
