CYPHER 5
// The documents that a diagnosis rests on. A case's tier is 1 if it has the symptom, 3 if the same
// item has it, and 0 if only its words are alike. On the asset that was asked for, 1 is 2 and 3 is 4.
CALL () {
  UNWIND $reply.items AS key
  OPTIONAL MATCH (:Entity {kgId: key})-[:KIND_OF*0..1]->()<-[:KIND_OF*0..1]-(item)
  RETURN collect(DISTINCT item.kgId) + $reply.items AS items
}
CALL (items) {
  UNWIND $reply.faults AS fault
  UNWIND items AS item
  RETURN collect(DISTINCT fault + ' @ ' + item) AS exact
}
CALL (exact) {
  CALL (exact) {
    UNWIND $alike AS hit
    MATCH (document:Document {kgId: hit.key})
    RETURN document, hit.weight AS score
    UNION ALL
    // A whole account says much more than that something leaks.
    UNWIND CASE WHEN $reply.account THEN [] ELSE exact END AS key
    MATCH (:Entity {kgId: key})<-[:REFERS_TO]-({factuality: 'affirmed'})<-[:HAS_MENTION]-(document)
    WHERE $since <= document.kgDay <= $until
    RETURN document, 0 AS score LIMIT 300
    UNION ALL
    UNWIND CASE WHEN $reply.account THEN [] ELSE $reply.faults END AS key
    CALL (key) {
      MATCH (:Entity {kgId: key})<-[:KIND_OF*0..1]-(fault)
      CALL (fault) {
        MATCH (fault)<-[:REFERS_TO]-({factuality: 'affirmed'})<-[:HAS_MENTION]-(document)
        WHERE $since <= document.kgDay <= $until
        RETURN document LIMIT 50
      }
      RETURN document LIMIT 200
    }
    RETURN document, 0 AS score LIMIT 400
    UNION ALL
    WITH exact WHERE $tags IS NOT NULL
    //include scoped
    WITH document, document.kgFaults AS faults WHERE faults IS NOT NULL
    WITH document, faults WHERE any(key IN $reply.faults WHERE any(
      fault IN faults WHERE fault STARTS WITH key AND split(fault, ' @ ')[0] = key))
    RETURN document, 0 AS score
    ORDER BY any(fault IN faults WHERE fault IN exact) DESC, document.kgDay DESC LIMIT 200
  }
  WITH document, max(score) AS score
  WITH document, score, coalesce(document.kgFaults, []) AS faults, $tags IS NOT NULL AND
    //include on_asset
    AS here
  WITH *, [fault IN faults WHERE fault IN exact] AS same,
       [fault IN faults WHERE split(fault, ' @ ')[0] IN $reply.faults] AS like
  RETURN collect({key: document.kgId, weight: 0.05 + score ^ 2,
    tier: CASE WHEN same <> [] THEN 3 WHEN like <> [] THEN 1 ELSE 0 END
          + CASE WHEN here AND like <> [] THEN 1 ELSE 0 END,
    symptoms: CASE WHEN same <> [] THEN same WHEN like <> [] THEN like ELSE faults END}) AS cases
}
// For a bare symptom, words alone count only if no document has it.
WITH cases, $reply.account OR none(found IN cases WHERE found.tier > 0) AS byWords
RETURN [found IN cases WHERE found.tier > 0 OR byWords] AS cases,
  COLLECT { MATCH (t:RelationType) WHERE t.role IN ['causes', 'causedBy'] RETURN t.kgId } AS causal,
  COLLECT { MATCH (t:RelationType) WHERE t.role IN ['fixedBy', 'fixes'] RETURN t.kgId } AS fixing,
  COLLECT { MATCH (t:RelationType) WHERE t.role IN ['causes', 'fixes'] RETURN t.kgId } AS backward
