CYPHER 5
// Documents that wait to be read, other than those that are $busy.
MATCH (document:Document {kgState: 'pending'})
WHERE NOT document.kgId IN $busy AND document.kgId IS NOT NULL
RETURN document.kgId AS key, coalesce(size(toStringOrNull(document.text)), 0) AS length,
       coalesce(document.kgAttempts, 0) AS attempts
LIMIT $most
