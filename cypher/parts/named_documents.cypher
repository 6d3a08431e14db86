// Gives each `id` of $ids once, with its `document` in $source, or null.
UNWIND $ids AS given
WITH DISTINCT toStringOrNull(given) AS id
OPTIONAL MATCH (document:Document {kgId:
  //include document_key
})
