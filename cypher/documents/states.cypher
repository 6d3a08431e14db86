CYPHER 5
UNWIND $keys AS key
MATCH (document:Document {kgId: key})
RETURN collect(CASE document.kgState WHEN 'pending' THEN key END) AS pending,
       collect(CASE document.kgState WHEN 'failed' THEN document.id + ': ' + document.kgError END)
         AS failures
