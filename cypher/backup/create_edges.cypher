CYPHER 5
UNWIND $rows AS row
MATCH (node:KgRestoring {kgOld: row.id})
MATCH (other:KgRestoring {kgOld: row.to})
CREATE (node)-[edge:$(row.type)]->(other)
SET edge += row.properties
