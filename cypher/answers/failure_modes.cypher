CYPHER 5
WITH $reply.modes AS modes
//include scoped
UNWIND document.kgFaults AS fault
WITH modes, document, split(fault, ' @ ')[0] AS key
WITH document.kgAsset AS tag, modes[key].mode AS mode, collect(DISTINCT document) AS documents,
     collect(DISTINCT key) AS keys
WHERE mode IS NOT NULL
WITH *, [key IN keys | $reply.modes[key]] AS found
RETURN toStringOrNull(documents[0].asset) AS asset, mode, size(documents) AS orders,
       [one IN found WHERE one.similarity = 1 | one.fault] AS faults,
       [one IN found WHERE one.similarity < 1 | one.fault] AS nearest,
       [document IN documents[-5..] | document.id] AS documents
ORDER BY asset, orders DESC, mode
