CYPHER 5
// The documents that a model other than $model read.
MATCH (document:Document {kgState: 'done'})
WHERE document.kgId IS NOT NULL AND document.kgModel <> $model
RETURN document.kgId AS key
