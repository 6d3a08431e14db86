CYPHER 5
// The documents about one item, newest first. A name with no position includes each position.
CALL () {
  UNWIND $reply.named AS key
  MATCH (:Entity {kgId: key})<-[:KIND_OF*0..1]-(entity)
  RETURN collect(DISTINCT entity) AS items, collect(DISTINCT entity.kgId) AS keys
}
CALL (items) {
  UNWIND items AS item
  CALL (item) {
    WITH item WHERE $action = ''
    MATCH (item)<-[:ABOUT]-(document)
    RETURN document
    UNION ALL
    UNWIND $reply.actions AS action
    MATCH (:Entity {kgId: action + ' @ ' + item.kgId})<-[:REFERS_TO]-(mention)
          <-[:HAS_MENTION]-(document)
    WHERE mention.factuality = 'affirmed'
    RETURN document
  }
  WITH DISTINCT document WHERE
    //include in_scope
  WITH document ORDER BY document.kgDay DESC, document.id
  WITH collect(document) AS documents
  RETURN documents[..$limit] AS shown, size(documents) AS total
}
// Near names: other items with the same words, and what documents that mention it are about.
CALL (items, keys) {
  CALL (items, keys) {
    CALL db.index.fulltext.queryNodes('kgEntityWords', 
      '+name:(' + $reply.allWords + ') +kgRole:(item other)')
    YIELD node
    WITH node WHERE node.kgRole IN ['item', 'other'] AND NOT node.kgId IN keys
    WITH node LIMIT 30
    CALL (node) {
      MATCH (node)<-[:ABOUT]-(document) RETURN document LIMIT 5000
    }
    RETURN node AS near, document
    UNION
    UNWIND items AS item
    MATCH (item)<-[:REFERS_TO]-()<-[:HAS_MENTION]-(document)
    WITH document LIMIT 20000
    WITH document WHERE none(key IN document.kgItems WHERE key IN keys)
    MATCH (document)-[:ABOUT]->(near)
    RETURN near, document
  }
  WITH near, document WHERE
    //include in_scope
    AND none(key IN document.kgItems WHERE key IN keys)
  WITH near.name AS name, count(DISTINCT document) AS documents
  ORDER BY documents DESC, name LIMIT 12
  RETURN collect({name: name, documents: documents}) AS leftOut
}
UNWIND CASE WHEN shown <> [] THEN shown WHEN leftOut <> [] THEN [null] ELSE [] END AS document
WITH *, [(document)-[:HAS_MENTION]->({factuality: 'affirmed'})-[:REFERS_TO]->(entity)
         WHERE split(entity.kgId, ' @ ')[1] IN keys | entity] AS owned
RETURN document.id AS document, document.source AS source, document.date AS date,
  toStringOrNull(document.asset) AS asset, toFloatOrNull(document.cost) AS cost,
  //include excerpt
  AS text,
  COLLECT { UNWIND owned AS e WITH e WHERE e.kgRole = 'fault' RETURN DISTINCT e.name } AS faults,
  COLLECT { UNWIND owned AS e WITH e WHERE e.kgRole = 'action' RETURN DISTINCT e.name } AS actions,
  total, leftOut
