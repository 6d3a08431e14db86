CYPHER 5
// Counts an attempt before it is made, so that a document which kills the runtime is found out.
//include lock
UNWIND $keys AS key
MATCH (document:Document {kgId: key}) USING INDEX document:Document(kgId)
WHERE document.kgState = 'pending'
SET document.kgAttempts = coalesce(document.kgAttempts, 0) + 1
RETURN key, document.text AS text, document.kgAttempts AS attempts,
       coalesce(document.kgRevision, 0) AS revision,
       //include verdicts
       AS verdicts
