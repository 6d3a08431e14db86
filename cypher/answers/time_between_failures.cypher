CYPHER 5
// A failure is a day on which a document affirms a fault of the asset, or of one of its items.
//include scoped
WITH document, document.kgFaults AS faults WHERE faults IS NOT NULL AND document.kgDay >
  //include undated
UNWIND CASE $by WHEN 'asset' THEN ['']
       ELSE [fault IN faults WHERE fault CONTAINS ' @ ' | split(fault, ' @ ')[1]] END AS key
WITH document.kgAsset AS tag, key, collect(DISTINCT document.kgDay) AS days,
     min(document.kgDay) AS first, max(document.kgDay) AS last,
     collect(DISTINCT document)[-5..] AS cited
WHERE size(days) > 1
OPTIONAL MATCH (item:Entity {kgId: key})
RETURN toStringOrNull(cited[0].asset) AS asset, item.name AS item, size(days) AS failures,
       round(1.0 * duration.inDays(first, last).days / (size(days) - 1), 1) AS meanDays,
       first, last, [document IN cited | document.id] AS documents
ORDER BY failures DESC, meanDays, asset, item
