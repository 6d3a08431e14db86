CYPHER 5
// The `readings` that forget $ids of $source.
//include lock
//include named_documents
RETURN collect(document {id: document.kgId, forget: true}) AS readings,
       collect(CASE WHEN document IS NULL THEN id END) AS missing
