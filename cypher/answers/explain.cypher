CYPHER 5
// The statements behind a fact, the surest first. Those that deny or doubt it follow.
UNWIND $pairs AS pair
MATCH (one:Entity {kgId: pair[0]})
MATCH (other:Entity {kgId: pair[1]})
// Either end may be a hub.
WITH one, other, COUNT { (one)<-[:REFERS_TO]-() } <= COUNT { (other)<-[:REFERS_TO]-() } AS forward
CALL (one, other, forward) {
  CALL (one, other, forward) {
    WITH one WHERE forward
    MATCH (one)<-[:REFERS_TO]-(head)-[s:STATES]->(tail)
    WHERE [(tail)-[:REFERS_TO]->(e) | e] = [other]
    RETURN head, s, tail
    UNION ALL
    WITH other WHERE NOT forward
    MATCH (other)<-[:REFERS_TO]-(tail)<-[s:STATES]-(head)
    WHERE [(head)-[:REFERS_TO]->(e) | e] = [one]
    RETURN head, s, tail
  }
  WITH head, s, tail, s.type AS type
  WHERE type = $type OR $type =
    //include edge_type
  MATCH (document)-[:HAS_MENTION]->(head) WHERE
    //include in_scope
  RETURN document, head, s, tail
  UNION ALL
  MATCH (tally:KgFact {known: true, head: one.kgId, tail: other.kgId, type: $type})
  RETURN null AS document, null AS head, null AS s, null AS tail
}
WITH * ORDER BY s IS NULL DESC, s.factuality = 'affirmed' DESC, s.confidence DESC LIMIT $limit
// Path attention joins two entities through a third that shares a sentence with each.
CALL (document, s, one, other) {
  WITH document WHERE s.inferred
  MATCH (document)-[:HAS_MENTION]->(mention)-[:REFERS_TO]->(entity)
  WITH entity, collect(mention.sentence) AS places, max(mention.confidence) AS confidence
  ORDER BY confidence DESC, entity.name
  WITH collect({entity: entity, places: places}) AS all WHERE all <> []
  WITH all, [e IN all WHERE e.entity = one][0].places AS here,
       [e IN all WHERE e.entity = other][0].places AS there
  RETURN collect(CASE WHEN any(place IN here WHERE place IN there) THEN []
    ELSE coalesce([e IN all WHERE any(place IN e.places WHERE place IN here)
                   AND any(place IN e.places WHERE place IN there) | [e.entity.name]][0],
                  ['(the document)']) END)[0] AS between
}
WITH *, document.text AS text, document.kgSentences AS sentences
RETURN document.id AS document, document.source AS source,
  CASE WHEN s IS NULL THEN 'The ontology gives this fact.' ELSE
    //include evidence
  END AS evidence,
  coalesce(s.confidence, 1.0) AS confidence, coalesce(s.factuality, 'affirmed') AS factuality,
  document.kgModel AS model, coalesce(s.reviewed, false) AS reviewed,
  coalesce(s.inferred, false) AS inferred, [one.name] + between + [other.name] AS path
