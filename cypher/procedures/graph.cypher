CYPHER 5
// A document's mention graph and entity graph. HAS_MENTION is KEGI's document edge; its two other
// kinds are virtual, and join a mention to the next 16 of its entity or sentence.
WITH toStringOrNull($id) AS id, $source AS source
//include find_document
CALL (document) {
  MATCH (document)-[has:HAS_MENTION]->(mention)-[refers:REFERS_TO]->(entity)
  WITH * ORDER BY mention.start, mention.end
  RETURN collect(mention) AS mentions, collect(DISTINCT entity) AS entities,
         collect(has) + collect(refers) AS links,
         collect({mention: mention, SAME_ENTITY: entity, SAME_SENTENCE: mention.sentence}) AS places
}
CALL (places) {
  UNWIND ['SAME_ENTITY', 'SAME_SENTENCE'] AS kind
  UNWIND places AS place
  WITH kind, place[kind] AS shared, collect(place.mention) AS group
  UNWIND range(0, size(group) - 2) AS i
  UNWIND group[i + 1..i + 17] AS other
  RETURN collect(apoc.create.vRelationship(group[i], kind, {}, other)) AS drawn
}
CALL (mentions) {
  UNWIND mentions AS mention
  MATCH (head)<-[:REFERS_TO]-(mention)-[statement:STATES]->()-[:REFERS_TO]->(tail)
  WITH statement, head, tail, statement.type AS type
  OPTIONAL MATCH (head)-[fact]->(tail)
  WHERE statement.factuality = 'affirmed' AND type(fact) =
    //include edge_type
  RETURN collect(DISTINCT statement) + collect(DISTINCT fact) AS said
}
RETURN [document] + mentions + entities AS nodes,
  links + drawn + said + [(document)-[about:ABOUT]->(:Entity) | about] AS relationships,
  CASE WHEN document IS NULL THEN 'The source "' + $source + '" has no document "'
    + coalesce(id, 'null') + '"; check the id, or name its source with {source: ...}.' END AS error
