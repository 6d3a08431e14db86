CYPHER 5
// Stores $documents, each {id, text, columns}, under $source. The `readings` that it returns empty
// the documents whose text changed, and must be written in the same transaction.
//include lock
UNWIND $documents AS row
WITH row, row.id AS id
MERGE (document:Document {kgId:
  //include document_key
})
WITH row, document, document.text IS NULL AS new, document.text <> row.text AS rewritten,
     [cell IN [column IN keys(row.columns) | {value: row.columns[column], property:
        //include column_property
      }]
      WHERE NOT coalesce(document[cell.property] = cell.value,
                         document[cell.property] IS NULL AND cell.value IS NULL)] AS cells
FOREACH (_ IN CASE WHEN new OR rewritten THEN [1] ELSE [] END |
  SET document += {id: row.id, source: $source, text: row.text, kgFile: $file, kgState: 'pending'})
// Loading a failed document again tries it again.
FOREACH (_ IN CASE WHEN document.kgState = 'failed' THEN [1] ELSE [] END |
  SET document += {kgState: 'pending', kgAttempts: null, kgError: null})
FOREACH (cell IN cells | SET document[cell.property] = cell.value)
WITH *
CALL (document, new, cells) {
  WITH document.asset AS tag, document.date AS moment WHERE new OR cells <> []
  SET document.kgAsset =
    //include asset_key
    , document.kgDay = coalesce(
    //include day
    ,
    //include undated
  )
  WITH document
  //include link_document
}
RETURN count(CASE WHEN new THEN 1 END) AS new,
       count(CASE WHEN NOT new AND (rewritten OR cells <> []) THEN 1 END) AS changed,
       count(CASE WHEN NOT new AND NOT rewritten AND cells = [] THEN 1 END) AS unchanged,
       collect(CASE WHEN document.kgState = 'pending' THEN document.kgId END) AS pending,
       collect(CASE WHEN rewritten THEN {id: document.kgId} END) AS readings
