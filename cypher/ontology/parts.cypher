CYPHER 5
//include lock
RETURN
//include stored_parts
AS stored
