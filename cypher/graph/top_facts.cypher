CYPHER 5
// The best supported facts of each type, with a sentence that states each.
MATCH (tally:KgFact) WHERE tally.counts <> []
WITH tally, reduce(total = 0, count IN tally.counts | total + count) AS support
ORDER BY support DESC, tally.levels[0] DESC, tally.kgId
WITH tally.type AS type, collect({tally: tally, support: support})[..2] AS best
UNWIND best AS item
WITH type, item.tally AS tally, item.support AS support ORDER BY support DESC, type LIMIT $most
MATCH (one:Entity {kgId: tally.head})
MATCH (other:Entity {kgId: tally.tail})
CALL (one, other, type) {
  MATCH (one)<-[:REFERS_TO]-(head)-[s:STATES {factuality: 'affirmed'}]->(tail)-[:REFERS_TO]->(other)
  WHERE s.type = type
  MATCH (document)-[:HAS_MENTION]->(head)
  WITH document, head, tail, document.text AS text, document.kgSentences AS sentences
  ORDER BY s.confidence DESC LIMIT 1
  RETURN document.id AS document,
    //include evidence
    AS evidence
}
RETURN one.name AS head, type, other.name AS tail, support, tally.levels[0] / 100.0 AS confidence,
       document, evidence
