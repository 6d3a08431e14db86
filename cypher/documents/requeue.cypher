CYPHER 5
//include lock
UNWIND $keys AS key
MATCH (document:Document {kgId: key})
SET document += {kgState: 'pending', kgAttempts: null, kgError: null}
