CYPHER 5
WITH $replies[0].readings[0] AS reading
UNWIND reading.statements AS s
WITH s, reading.mentions[s.head] AS head, reading.mentions[s.tail] AS tail,
     reading.text AS text, reading.sentences AS sentences
RETURN head.name AS head, head.class AS headClass, s.type AS type, tail.name AS tail,
       tail.class AS tailClass, s.confidence AS confidence, s.factuality AS factuality,
       //include evidence
       AS evidence, s.inferred AS inferred
