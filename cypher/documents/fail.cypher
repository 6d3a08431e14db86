CYPHER 5
//include lock
MATCH (document:Document {kgId: $key}) USING INDEX document:Document(kgId)
WHERE document.kgState = 'pending' AND document.text = $text
SET document += {kgState: 'failed', kgError: $reason}
