CYPHER 5
MATCH (node:Class) WHERE node.kgId IS NOT NULL
WITH node.kgId AS class
RETURN
  //include label
  AS label
ORDER BY label
