CYPHER 5
// Each of $judged is {statement, accepted}, or {statement, changes} for a correction.
//include lock
MATCH (graph:KgGraph {kgId: 'graph'})
WITH graph, coalesce(graph.verdicts, 0) AS before,
  ['head', 'headStart', 'headClass', 'type', 'tail', 'tailStart', 'tailClass', 'factuality'] AS fields
SET graph.verdicts = before + size($judged)
WITH *
CALL (before, fields) {
  UNWIND range(0, size($judged) - 1) AS i
  WITH toString(before + i + 1) AS number, $judged[i] AS judged, $judged[i].statement AS given
  WITH *, CASE WHEN given IS :: RELATIONSHIP NOT NULL THEN given END AS s,
       CASE WHEN given IS :: NODE NOT NULL THEN given END AS mention
  WITH *, coalesce(startNode(s), mention) AS head, endNode(s) AS tail
  OPTIONAL MATCH (document)-[:HAS_MENTION]->(head)
  WITH number, judged, judged.changes AS changes, CASE
    WHEN given IS :: MAP NOT NULL THEN given
    WHEN document IS NOT NULL AND coalesce(type(s), 'STATES') = 'STATES' THEN
      //include claim
    END AS old
  WITH *, toStringOrNull(old.document) AS id, coalesce(old.source, 'default') AS source
  //include find_document
  // New words have a place and a class of their own.
  WITH *, old {.head, .headStart, .headClass, .type, .tail, .tailStart, .tailClass, .factuality,
               id: number, accepted: coalesce(judged.accepted, false)} AS first,
    {id: number, accepted: true, type: coalesce(changes.type, old.type),
     factuality: coalesce(changes.factuality, old.factuality),
     head: coalesce(changes.head, old.head), tail: coalesce(changes.tail, old.tail),
     headStart: coalesce(changes.headStart, CASE WHEN changes.head IS NULL THEN old.headStart END),
     headClass: coalesce(changes.headClass, CASE WHEN changes.head IS NULL THEN old.headClass END),
     tailStart: coalesce(changes.tailStart, CASE WHEN changes.tail IS NULL THEN old.tailStart END),
     tailClass: coalesce(changes.tailClass, CASE WHEN changes.tail IS NULL THEN old.tailClass END)
    } AS second,
    [key IN coalesce(keys(changes), []) + keys(old)
     WHERE NOT key IN fields + ['document', 'source']][0] AS unknown
  RETURN collect({document: document,
                  verdicts: CASE WHEN changes IS NULL THEN [first] ELSE [first, second] END}) AS rows,
    min(CASE
      WHEN old IS NULL THEN 'Pass a statement from kg.review.next, a STATES edge or a Mention node.'
      WHEN unknown IS NOT NULL THEN 'A statement has no "' + unknown + '"; it has document, source'
        + reduce(all = '', field IN fields | all + ', ' + field) + '.'
      WHEN document IS NULL THEN 'The source "' + source + '" has no document "' + coalesce(id, '')
        + '"; check the statement\'s document and source.' END) AS error
}
CALL (rows) {
  UNWIND rows AS row
  UNWIND row.verdicts AS verdict
  WITH row.document AS document, collect(verdict) AS new WHERE document IS NOT NULL
  //include review_request
  RETURN documents
}
RETURN {documents: documents} AS request, CASE $by WHEN '' THEN $user ELSE $by END AS by, error
