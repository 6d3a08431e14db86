CYPHER 5
WITH $reply.modes.phrase AS found
RETURN found.mode AS mode, found.term AS term, found.similarity AS similarity
