CYPHER 5
// The `readings` that forget $ids of $source.
//include lock
UNWIND $ids AS given
WITH DISTINCT toStringOrNull(given) AS id
OPTIONAL MATCH (document:Document {kgId:
  //include document_key
})
RETURN collect(document {id: document.kgId, forget: true}) AS readings,
       collect(CASE WHEN document IS NULL THEN id END) AS missing
