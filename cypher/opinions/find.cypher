CYPHER 5
UNWIND $replies[0].opinions AS found
RETURN nullIf(found.thing, '') AS thing, found.aspect AS aspect, found.opinion AS opinion,
       found.negated AS negated, found.start AS start, found.evidence AS evidence
