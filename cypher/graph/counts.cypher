CYPHER 5
RETURN
//include counts
