CYPHER 5
// A new text starts its attempts afresh, so it is not blamed for the old one.
//include lock
MATCH (document:Document {kgId: $key}) USING INDEX document:Document(kgId)
WHERE document.kgState = 'pending' AND document.kgAttempts = $attempts
SET document += {kgState: 'failed', kgError: $reason}
