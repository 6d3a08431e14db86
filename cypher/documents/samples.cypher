CYPHER 5
// Samples and real documents never share a graph. Before $storing into $source, this gives
// the `readings` that forget the samples, or an `error` if these are samples and come too late.
//include lock
WITH $source = 'kg-demo' AS samples,
  //include sample_prefix
  AS prefix
RETURN COLLECT {
    MATCH (document:Document) WHERE document.kgId STARTS WITH prefix AND NOT samples AND $storing
    RETURN {id: document.kgId, forget: true}
  } AS readings,
  CASE WHEN samples AND EXISTS {
    MATCH (document:Document)
    WHERE document.kgId IS NOT NULL AND NOT document.kgId STARTS WITH prefix
  } THEN 'The source "kg-demo" is for samples, which stay out of a graph that has other '
    + 'documents; choose another source.' END AS error
