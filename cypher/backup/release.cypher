CYPHER 5
MATCH (node:KgRestoring)
WITH node LIMIT 10000
REMOVE node:KgRestoring, node.kgOld
RETURN count(*) AS released
