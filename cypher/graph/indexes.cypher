CYPHER 5
// Indexes that neomodel cannot declare. Each has a kg property, so none equals one of the user's.
UNWIND [
  'CREATE INDEX kgAssetDay IF NOT EXISTS FOR (n:Document) ON (n.kgAsset, n.kgDay)',
  'CREATE FULLTEXT INDEX kgDocumentWords IF NOT EXISTS FOR (n:Document) ON EACH [n.text, n.kgAsset] '
    + 'OPTIONS {indexConfig: {`fulltext.analyzer`: "cjk"}}',
  'CREATE FULLTEXT INDEX kgEntityWords IF NOT EXISTS FOR (n:Entity) ON EACH [n.name, n.kgRole] '
    + 'OPTIONS {indexConfig: {`fulltext.analyzer`: "cjk"}}',
  'CREATE VECTOR INDEX kgEntityMeaning IF NOT EXISTS FOR (n:Entity) ON n.kgMeaning '
    + 'OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: "cosine"}}'
] AS command
RETURN command
