CYPHER 5
MATCH (head:Entity)-[fact]->(tail:Entity)
WHERE head.kgId IS NOT NULL AND tail.kgId IS NOT NULL AND fact.support IS NOT NULL
RETURN head.kgId AS head, head.class AS headClass, type(fact) AS type, tail.kgId AS tail,
       tail.class AS tailClass, fact.confidence AS confidence, fact.support AS support
ORDER BY head, type, tail
