CYPHER 5
// Follows each case's own statements from its symptom to causes and fixes, and sums them up.
UNWIND $cases AS found
MATCH (document:Document {kgId: found.key})
CALL (document) {
  MATCH (document)-[:HAS_MENTION]->(head)-[s:STATES]->(tail) WHERE s.type IN $causal + $fixing
  WITH s, CASE WHEN s.type IN $backward THEN [tail, head] ELSE [head, tail] END AS ends
  WITH s, ends[0] AS one, ends[1] AS other
  MATCH (one)-[:REFERS_TO]->(fault), (other)-[:REFERS_TO]->(entity)
  WITH *, CASE WHEN s.type IN $causal THEN 'cause' ELSE 'fix' END AS kind
  WITH *, CASE
    WHEN s.factuality = 'affirmed' THEN 'confirmed'
    WHEN s.factuality <> 'negated' THEN 'possible'
    WHEN kind = 'fix' AND other.factuality = 'affirmed' THEN 'tried' END AS status
  WHERE status IS NOT NULL
  RETURN collect({kind: kind, status: status, fault: fault, entity: entity, head: one, tail: other})
    AS links
}
CALL (document, found, links) {
  // Chains of up to three statements, each of which but the last gives a cause.
  UNWIND [link IN links WHERE link.fault.kgId IN found.symptoms] AS first
  UNWIND [null] + [link IN links WHERE first.kind = 'cause' AND link.fault = first.entity] AS second
  UNWIND [null] + [link IN links WHERE second.kind = 'cause' AND link.fault = second.entity] AS third
  WITH first, [link IN [first, second, third] WHERE link IS NOT NULL] AS chain
  WITH first, chain, chain[-1] AS last
  WHERE none(link IN chain WHERE link.fault = last.entity)
  RETURN last.kind AS kind, last.entity AS entity, last.head AS head, last.tail AS tail,
    CASE WHEN last.status = 'confirmed' AND any(link IN chain WHERE link.status = 'possible')
         THEN 'possible' ELSE last.status END AS status,
    [first.fault.name] + [link IN chain | link.entity.name] AS chain
  UNION ALL
  // Work on the faulty item, in the same document, that is not said to have fixed it.
  MATCH (document)-[:HAS_MENTION]->(work)-[:REFERS_TO]->(entity)
  WHERE entity.kgRole = 'action' AND work.factuality = 'affirmed'
    AND none(link IN links WHERE link.entity = entity)
  UNWIND found.symptoms AS symptom
  WITH * WHERE split(symptom, ' @ ')[1] = split(entity.kgId, ' @ ')[1]
  MATCH (fault:Entity {kgId: symptom})
  RETURN 'fix' AS kind, entity, work AS head, work AS tail, 'possible' AS status,
         [fault.name, entity.name] AS chain
  UNION ALL
  OPTIONAL MATCH (document)-[:HAS_MENTION]->(mention)-[:REFERS_TO]->(entity)
  WHERE entity.kgId IN found.symptoms
  RETURN 'seen' AS kind, null AS entity, collect(mention)[0] AS head, collect(mention)[0] AS tail,
         null AS status, [] AS chain
}
WITH collect({kind: kind, status: status, entity: entity, chain: chain, head: head, tail: tail,
              document: document, tier: found.tier, weight: found.weight}) AS findings,
     coalesce(max(found.tier), 0) AS nearest
// What was done on the same asset in the next 30 days, after the latest of the nearest cases.
CALL (findings, nearest) {
  UNWIND findings AS seen
  WITH seen, seen.document AS earlier
  WHERE seen.kind = 'seen' AND seen.tier = nearest AND earlier.kgAsset <> '' AND earlier.kgDay > $undated
    AND ($tags IS NULL OR earlier.kgAsset IN $tags)
  WITH seen, earlier ORDER BY earlier.kgDay DESC LIMIT 20
  CALL (earlier) {
    MATCH (document:Document) USING INDEX document:Document(kgAsset, kgDay)
    WHERE document.kgAsset = earlier.kgAsset
      AND earlier.kgDay <= document.kgDay <= earlier.kgDay + duration('P30D')
      AND (document.kgDay > earlier.kgDay OR document.date > earlier.date)
    WITH document, any(item IN document.kgItems WHERE item IN earlier.kgItems) AS same
    RETURN document, same ORDER BY same DESC, document.kgDay LIMIT 5
  }
  MATCH (document)-[:HAS_MENTION]->(work {factuality: 'affirmed'})-[:REFERS_TO]->(entity)
  WHERE entity.kgRole = 'action'
  RETURN collect({kind: 'followed', status: 'sequence only', entity: entity, chain: [], head: work,
                  tail: work, document: document, tier: seen.tier,
                  weight: CASE WHEN same THEN 1 ELSE 0.05 END}) AS followed
}
CALL (findings) {
  UNWIND findings AS finding
  WITH finding.tier AS tier, finding.kind AS kind, count(DISTINCT finding.document) AS documents
  RETURN collect({tier: tier, kind: kind, documents: documents}) AS counts
}
UNWIND findings + followed AS finding
WITH counts, finding ORDER BY finding.tier DESC, finding.weight DESC, size(finding.chain),
                              finding.document.kgDay DESC
WITH counts, finding.kind AS kind, finding.status AS status, finding.entity AS entity,
     CASE finding.kind WHEN 'seen' THEN finding.tier END AS apart, finding.document AS document,
     collect(finding)[0] AS finding
WITH counts, kind, status, entity, apart, collect(finding) AS all
WITH *, all[0] AS best
WITH *, reduce(sum = 0.0, one IN all |
               sum + one.weight * CASE WHEN one.tier = best.tier THEN 1 ELSE 0.2 END) AS score
ORDER BY best.tier DESC, status = 'confirmed' DESC, score DESC, entity.name
WITH counts, kind, status = 'tried' AS tried,
     collect({status: status, entity: entity, best: best, all: all, score: score})[..$limit] AS rows
ORDER BY CASE kind WHEN 'cause' THEN 0 WHEN 'fix' THEN 1 WHEN 'seen' THEN 2 ELSE 3 END, tried
UNWIND rows AS row
WITH kind, row, row.best.head AS head, row.best.tail AS tail, row.best.document AS document,
     [count IN counts WHERE count.tier = row.best.tier] AS counts
WITH *, document.text AS text, document.kgSentences AS sentences,
     [count IN counts WHERE count.kind = 'seen'][0].documents AS cases,
     [wanted IN ['cause', 'fix'] |
      coalesce([count IN counts WHERE count.kind = wanted][0].documents, 0)] AS naming
RETURN kind, row.status AS status, row.entity.name AS name, row.best.chain AS chain,
  ['similar words', 'same symptom', 'same symptom, this asset', 'same item',
   'same item, this asset'][row.best.tier] AS found,
  size(row.all) AS support, round(row.score, 3) AS score,
  [one IN row.all[..5] | one.document.id] AS documents,
  CASE WHEN head IS NULL THEN
    //include excerpt
  ELSE
    //include evidence
  END AS evidence,
  reduce(basis = '', i IN CASE kind WHEN 'cause' THEN [0] WHEN 'fix' THEN [1] WHEN 'seen' THEN [0, 1]
                          ELSE [] END |
    basis + CASE basis WHEN '' THEN '' ELSE '; ' END + toString(naming[i]) + ' of ' + toString(cases)
    + CASE cases WHEN 1 THEN ' order' ELSE ' orders' END
    + CASE naming[i] WHEN 1 THEN ' names a ' ELSE ' name a ' END + ['cause', 'fix'][i]) AS basis
