CYPHER 5
UNWIND $types AS type
RETURN type,
  //include edge_type
  AS edge
