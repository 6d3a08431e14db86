CYPHER 5
MATCH (tally:KgFact)
MATCH (head:Entity {kgId: tally.head})
MATCH (tail:Entity {kgId: tally.tail})
RETURN head {key: head.kgId, .name, .class, .iri} AS head, tally.type AS type,
       tail {key: tail.kgId, .name, .class, .iri} AS tail,
       coalesce(tally.levels[0], 100) / 100.0 AS confidence,
       reduce(total = 0, count IN tally.counts | total + count) AS support,
       tally.direct = 0 AND NOT tally.known AS inferred, tally.known AS known
ORDER BY support DESC, tally.kgId
