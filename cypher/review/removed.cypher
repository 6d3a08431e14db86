CYPHER 5
MATCH (document:Document {kgId: $readings[0].id})
RETURN toString($id) AS id, document.id AS document, document.source AS source
