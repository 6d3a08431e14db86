CYPHER 5
// The `documents` with $ids in $source, and the `request` for their opinions.
UNWIND $ids AS given
WITH DISTINCT toStringOrNull(given) AS id
OPTIONAL MATCH (document:Document {kgId:
  //include document_key
})
WITH collect(document {id: document.kgId, .text}) AS documents,
     collect(CASE WHEN document IS NULL THEN id END) AS missing
RETURN documents, missing, {documents: documents, pipeline: $pipeline} AS request
