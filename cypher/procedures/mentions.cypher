CYPHER 5
UNWIND $replies[0].readings[0].mentions AS m
RETURN m.name AS name, m.class AS class, m.start AS start, m.end AS end,
       m.confidence AS confidence, m.factuality AS factuality, m.entityName AS entity,
       m.page AS page
