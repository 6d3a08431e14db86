CYPHER 5
// Unlike readings/write, this trusts no edge, and leaves the facts to be worked out afterwards.
UNWIND $items AS key
MATCH (document:Document {kgId: key})
FOREACH (mention IN [(document)-[:HAS_MENTION]->(m) | m] | DETACH DELETE mention)
FOREACH (about IN [(document)-[a:ABOUT]->(e:Entity) WHERE e.kgId IS NOT NULL | a] | DELETE about)
SET document += {kgState: 'pending', kgModel: null, kgAttempts: null, kgError: null, kgCounts: null,
                 kgItems: null, kgFaults: null}
