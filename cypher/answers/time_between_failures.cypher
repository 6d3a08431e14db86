CYPHER 5
// A failure is a day on which a document affirms a fault of the asset, or of one of its items.
//include scoped
UNWIND CASE $by WHEN 'asset' THEN document.kgFaults[..1] ELSE document.kgFaults END AS fault
WITH document.kgAsset AS tag, CASE $by WHEN 'asset' THEN '' ELSE split(fault, ' @ ')[1] END AS key,
     collect(document) AS documents
WHERE size(documents) > 1 AND key IS NOT NULL
CALL (documents) {
  UNWIND documents AS document
  WITH DISTINCT document.kgDay AS day WHERE day > $undated
  RETURN count(*) AS failures, min(day) AS first, max(day) AS last
}
WITH * WHERE failures > 1
WITH *, round(1.0 * duration.inDays(first, last).days / (failures - 1), 1) AS meanDays
ORDER BY failures DESC, meanDays, tag, key LIMIT $limit
RETURN toStringOrNull(documents[0].asset) AS asset,
       COLLECT { MATCH (item:Entity {kgId: key}) RETURN item.name }[0] AS item,
       failures, meanDays, first, last,
       COLLECT { UNWIND documents[-5..] AS document RETURN DISTINCT document.id } AS documents
