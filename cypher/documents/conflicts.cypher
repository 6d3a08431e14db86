CYPHER 5
// Those of $documents whose ids came from somewhere other than $file, with another text.
UNWIND $documents AS row
WITH row, row.id AS id
MATCH (document:Document {kgId:
  //include document_key
})
WHERE document.text <> row.text AND coalesce(document.kgFile, '') <> coalesce($file, '')
RETURN id, document.kgFile AS file
