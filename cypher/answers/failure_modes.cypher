CYPHER 5
//include scoped
WITH document, document.kgFaults AS faults WHERE faults IS NOT NULL
UNWIND faults AS fault
WITH document, split(fault, ' @ ')[0] AS key
WITH document.kgAsset AS tag, $reply.modes[key].mode AS mode, collect(DISTINCT document) AS documents,
     collect(DISTINCT key) AS keys
WHERE mode IS NOT NULL
CALL (keys) {
  UNWIND keys AS key
  MATCH (fault:Entity {kgId: key})
  WITH fault.name AS name, $reply.modes[key].similarity < 1 AS guessed ORDER BY name
  RETURN collect(CASE WHEN NOT guessed THEN name END) AS faults,
         collect(CASE WHEN guessed THEN name END) AS nearest
}
RETURN toStringOrNull(documents[0].asset) AS asset, mode, size(documents) AS orders, faults, nearest,
       [document IN documents[-5..] | document.id] AS documents
ORDER BY asset, orders DESC, mode
