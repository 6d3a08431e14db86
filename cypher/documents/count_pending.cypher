CYPHER 5
MATCH (document:Document {kgState: 'pending'})
RETURN count(document) AS pending
