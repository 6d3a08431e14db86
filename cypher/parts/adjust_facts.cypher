// Applies `changes`: {head, type, tail} with {level, count, direct}, or with {known}.
// A KgFact counts a fact's documents at each confidence, so no write scans a hub's edges.
CALL (changes) {
  UNWIND changes AS change
  WITH change.head AS headKey, change.type AS type, change.tail AS tailKey,
       collect(CASE WHEN change.level IS NOT NULL THEN [change.level, change.count] END) AS moves,
       sum(change.direct) AS direct, max(change.known) AS known
  MERGE (tally:KgFact {
    kgId: toString(size(headKey)) + ':' + toString(size(type)) + ':' + headKey + type + tailKey})
  ON CREATE SET tally += {head: headKey, type: type, tail: tailKey,
                          levels: [], counts: [], direct: 0, known: false}
  WITH *
  CALL (tally, moves) {
    UNWIND [i IN range(0, size(tally.levels) - 1) | [tally.levels[i], tally.counts[i]]] + moves
      AS move
    WITH move[0] AS level, sum(move[1]) AS count WHERE count > 0
    WITH level, count ORDER BY level DESC
    RETURN collect(level) AS levels, collect(count) AS counts, sum(count) AS support
  }
  SET tally += {levels: levels, counts: counts, direct: tally.direct + direct,
                known: coalesce(known, tally.known)}
  WITH tally, headKey, tailKey, support, support > 0 OR tally.known AS holds,
    //include edge_type
    AS edgeType
  MATCH (head:Entity {kgId: headKey})
  MATCH (tail:Entity {kgId: tailKey})
  // Element ids go stale and are reused, so the stored one is only a cache.
  CALL (tally) {
    OPTIONAL MATCH ()-[cached]->() WHERE elementId(cached) = tally.edge
    RETURN cached
  }
  WITH *, CASE WHEN startNode(cached) = head AND endNode(cached) = tail
                AND type(cached) = edgeType THEN cached END AS checked
  CALL (tally, checked, head, tail, edgeType) {
    WITH head, tail WHERE checked IS NULL AND tally.edge IS NOT NULL
    MATCH (head)-[edge]->(tail) WHERE type(edge) = edgeType AND
      //include is_fact
    RETURN collect(edge)[0] AS found
  }
  WITH *, coalesce(checked, found) AS existing
  CALL (existing, holds, head, tail, edgeType) {
    WITH head, tail WHERE holds AND existing IS NULL
    CREATE (head)-[made:$(edgeType)]->(tail)
    RETURN collect(made)[0] AS made
  }
  WITH tally, holds, support, coalesce(existing, made) AS fact
  FOREACH (_ IN CASE WHEN holds THEN [1] ELSE [] END |
    SET tally.edge = elementId(fact),
        fact += {confidence: coalesce(tally.levels[0], 100) / 100.0, support: support,
                 inferred: tally.direct = 0 AND NOT tally.known, known: tally.known})
  FOREACH (_ IN CASE WHEN holds THEN [] ELSE [1] END | DELETE fact, tally)
}
