CYPHER 5
// The least sure statements, weighted by how often their like occurs. Each pattern of names and
// type comes once, and not at all if a verdict has it. A sample of the documents is enough.
CALL () {
  MATCH (verdict:Verdict) WHERE verdict.kgId IS NOT NULL
  RETURN collect(toLower(verdict.head + ' ' + verdict.type + ' ' + verdict.tail)) AS judged
}
CALL () {
  //include scoped
  WITH document ORDER BY reverse(document.kgId) LIMIT 3000
  MATCH (document)-[:HAS_MENTION]->(head)-[s:STATES]->(tail)
  RETURN document, head, s, tail LIMIT 20000
}
MATCH (head)-[:REFERS_TO]->(one), (tail)-[:REFERS_TO]->(other)
WITH *, toLower(head.name + ' ' + s.type + ' ' + tail.name) AS words
ORDER BY s.confidence, document.kgId
WITH judged, s.type AS type, [e IN [one, other] |
       coalesce([(e)-[:KIND_OF]->(kind) | kind.kgId][0], e.kgId)] AS pattern,
     collect({document: document, head: head, s: s, tail: tail})[0] AS least,
     collect(DISTINCT words) AS spellings, count(DISTINCT document) AS alike
WITH least, alike, (1 - least.s.confidence) * (1 + log(alike) / 4) AS worth
WHERE none(words IN spellings WHERE words IN judged)
WITH * ORDER BY worth DESC, least.document.kgId, least.head.start, least.tail.start LIMIT $limit
WITH alike, least.document AS document, least.head AS head, least.s AS s, least.tail AS tail
WITH *, document.text AS text, document.kgSentences AS sentences
RETURN document.id AS document, head.name AS head, s.type AS type, tail.name AS tail,
  s.confidence AS confidence, alike,
  //include evidence
  AS evidence,
  //include claim
  AS statement
