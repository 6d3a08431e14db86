CYPHER 5
// The documents most like the question. Each of the best 100 by words votes for its rarer entities,
// so one that has what the others have rises, and one that only shares a name or a date sinks.
CALL db.index.fulltext.queryNodes('kgDocumentWords', 'text:(' + $reply.anyWord + ')')
YIELD node AS document, score
WITH document, score WHERE $since <= document.kgDay <= $until
WITH document, score LIMIT 100
WITH document, COUNT { (:Document) } AS all, score ^ 2 * CASE
  WHEN any(fault IN document.kgFaults WHERE split(fault, ' @ ')[0] IN $reply.faults) THEN 1.3
  ELSE 1 END AS words
CALL (document, all) {
  MATCH (document)-[:HAS_MENTION]->()-[:REFERS_TO]->(named)
  WITH named LIMIT 300
  WITH DISTINCT coalesce([(named)-[:KIND_OF]->(kind) | kind][0], named) AS entity
  WITH entity, log(1 + 1.0 * all / COUNT { (entity)<-[:REFERS_TO|KIND_OF]-() }) AS rarity
  RETURN collect({entity: entity, rarity: rarity}) AS entities, sqrt(sum(rarity ^ 2)) AS length
}
UNWIND entities + [null] AS one
WITH one.entity AS entity, sum(words * one.rarity / length) AS votes,
     collect({document: document, words: words, share: one.rarity / length}) AS voters
UNWIND voters AS voter
WITH voter.document AS document, voter.words AS words,
     sum(voter.share * (votes - voter.words * voter.share)) AS votes
WITH collect({key: document.kgId, words: words, votes: votes}) AS hits, max(words) AS words,
     max(votes) AS votes
RETURN COLLECT {
  UNWIND hits AS hit
  WITH hit, (hit.words / words + 2 * hit.votes / (votes + 1e-6)) / 3 AS weight
  RETURN {key: hit.key, weight: weight} ORDER BY weight DESC, hit.key
}[..CASE WHEN $reply.account THEN 8 ELSE 30 END] AS alike
