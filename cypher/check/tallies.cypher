CYPHER 5
MATCH (tally:KgFact)
RETURN tally.kgId AS key, tally.head AS head, tally.type AS type, tally.tail AS tail,
       tally.levels AS levels, tally.counts AS counts, tally.direct AS direct, tally.known AS known
