CYPHER 5
// The `documents` with $ids in $source, and the `request` for their opinions.
//include named_documents
WITH collect(document {id: document.kgId, .text}) AS documents,
     collect(CASE WHEN document IS NULL THEN id END) AS missing
RETURN documents, missing, {documents: documents, pipeline: $pipeline} AS request
