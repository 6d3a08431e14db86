CYPHER 5
// The one write: replaces the reading of each document in $readings, whose ids are keys.
// A reading with a text applies only while the document still has that text and those verdicts.
// One without a text empties the document, and with `forget` deletes it.
//include lock
CALL () {
  UNWIND $readings AS reading
  MATCH (document:Document {kgId: reading.id})
  WHERE reading.text IS NULL OR (
    reading.text = document.text AND coalesce(reading.revision, 0) = coalesce(document.kgRevision, 0))
  RETURN collect({document: document, reading: reading}) AS work
}
CALL (work) {
  UNWIND work AS item
  WITH item.document AS document
  MATCH (document)-[:HAS_MENTION]->(mention)
  MATCH (mention)-[:REFERS_TO]->(entity)
  WITH document, mention, entity,
       [(mention)-[s:STATES]->()-[:REFERS_TO]->(other) |
        s {.*, document: document.kgId, head: entity.kgId, tail: other.kgId, sign: -1}] AS said
  RETURN collect(mention) AS old, collect(DISTINCT entity) AS released, collect(said) AS before
}
FOREACH (mention IN old | DETACH DELETE mention)
WITH work, released, before
CALL (work) {
  UNWIND work AS item
  WITH item.document AS document
  MATCH (document)-[about:ABOUT]->(entity:Entity) WHERE entity.kgId IS NOT NULL
  DELETE about
}
CALL (work) {
  UNWIND work AS item
  WITH item.document AS document WHERE item.reading.text IS NULL
  //include drop_opinions
}
WITH work, released, before
CALL (work) {
  UNWIND work AS item
  UNWIND item.reading.mentions AS mention
  UNWIND [[mention.entity, mention.entityName], [mention.kind, mention.kindName]] AS named
  WITH named[0] AS key, min(named[1]) AS name, min(mention.entityClass) AS class,
       min(mention.role) AS role WHERE key <> ''
  //include merge_entity
  WITH entity, role WHERE entity.kgRole IS NULL OR entity.kgRole <> role
  // A tag's name is in capitals, as in "P-101A", or ends an item's name, as in "pump p 101a".
  WITH entity, role, CASE
    WHEN role <> 'item' OR NOT entity.name =~ '(?=.*[A-Za-z]).*\\d.*' THEN null
    WHEN entity.name = toUpper(entity.name) THEN entity.name
    WHEN entity.name =~ '.* [a-z]{1,2} \\d+[a-z]?'
      THEN split(entity.name, ' ')[-2] + split(entity.name, ' ')[-1] END AS tag
  SET entity += {kgRole: role, kgIndexed: coalesce(entity.kgIndexed, false), kgTag: nullIf(
    //include asset_key
    , '')}
}
CALL (work) {
  UNWIND work AS item
  UNWIND item.reading.mentions AS mention
  WITH DISTINCT mention.entity AS key, mention.kind AS kindKey WHERE kindKey <> ''
  MATCH (entity:Entity {kgId: key}) WHERE COUNT { (entity)-[:KIND_OF]->() } = 0
  MATCH (kind:Entity {kgId: kindKey})
  CREATE (entity)-[:KIND_OF]->(kind)
}
CALL (work) {
  MATCH (graph:KgGraph {kgId: 'graph'})
  WITH work, coalesce(graph.naming, 0) = $naming
             AND EXISTS { (:Model {kgId: $model, active: true}) } AS current
  UNWIND work AS item
  WITH item.document AS document, item.reading AS reading, current
  // What was read by an earlier model, or before a merge, stays in view, and waits to be read again.
  SET document += {
    kgState: CASE WHEN reading.text IS NOT NULL AND current THEN 'done' ELSE 'pending' END,
    kgModel: CASE WHEN reading.text IS NOT NULL THEN $model END,
    kgCounts: CASE WHEN reading.text IS NOT NULL
              THEN [size(reading.mentions), size(reading.statements)] END,
    kgSentences: reading.sentences, kgAttempts: null, kgError: null}
  WITH document, reading
  CALL (document, reading) {
    UNWIND reading.mentions AS m
    MATCH (entity:Entity {kgId: m.entity})
    CREATE (document)-[:HAS_MENTION]->(mention:Mention {
      name: m.name, class: m.class, start: m.start, end: m.end, sentence: m.sentence,
      page: m.page, confidence: m.confidence, factuality: m.factuality})-[:REFERS_TO]->(entity)
    FOREACH (asset IN CASE WHEN entity.kgTag IS NOT NULL
                      THEN [(:KgTag {kgId: entity.kgTag})-[:TAGS]->(node) | node] END |
      CREATE (mention)-[:NAMES_ASSET]->(asset))
    RETURN collect(mention) AS mentions, collect(DISTINCT CASE WHEN m.about THEN entity END) AS items,
           collect(DISTINCT CASE WHEN m.about THEN m.entity END) AS itemKeys,
           collect(DISTINCT CASE WHEN m.role = 'fault' AND m.factuality = 'affirmed'
                            THEN m.entity END) AS faultKeys
  }
  FOREACH (entity IN items | CREATE (document)-[:ABOUT]->(entity))
  // Answers that sum over all documents read these, and follow no edge.
  SET document += {kgItems: nullIf(itemKeys, []), kgFaults: nullIf(faultKeys, [])}
  WITH reading, mentions
  UNWIND reading.statements AS s
  WITH reading, s, mentions[s.head] AS head, mentions[s.tail] AS tail
  CREATE (head)-[:STATES {type: s.type, confidence: s.confidence, factuality: s.factuality,
                          inferred: s.inferred, reviewed: s.reviewed}]->(tail)
  RETURN collect(s {.*, document: reading.id, head: reading.mentions[s.head].entity,
                    tail: reading.mentions[s.tail].entity, sign: 1}) AS after
}
CALL (before, after) {
  UNWIND before + [after] AS said
  UNWIND said AS s
  WITH s WHERE s.factuality = 'affirmed' AND s.head <> s.tail
  // A document counts once for a fact, at the confidence of its best statement.
  WITH s.document AS document, s.sign AS sign, s.head AS head, s.type AS type, s.tail AS tail,
       max(s.confidence) AS best, min(s.inferred) AS inferred
  RETURN collect({head: head, type: type, tail: tail, level: toInteger(round(best * 100)),
                  count: sign, direct: CASE WHEN inferred THEN 0 ELSE sign END}) AS changes
}
//include adjust_facts
//include prune_entities
CALL (work) {
  UNWIND work AS item
  WITH item.document AS document WHERE item.reading.forget
  FOREACH (verdict IN [(v:Verdict)-[:ON]->(document) WHERE v.kgId IS NOT NULL | v] |
    DETACH DELETE verdict)
  DETACH DELETE document
}
RETURN size(work) AS written
