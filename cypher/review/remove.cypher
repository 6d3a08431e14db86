CYPHER 5
// Deletes the verdict $id. A correction is two, which share their id.
//include lock
WITH coalesce(toStringOrNull($id), '') AS id
CALL (id) {
  MATCH (verdict:Verdict)-[:ON]->(document) WHERE verdict.kgId IN [id + ':true', id + ':false']
  WITH document, collect(verdict) AS verdicts
  FOREACH (verdict IN verdicts | DETACH DELETE verdict)
  WITH document, [] AS new
  //include review_request
  RETURN documents
}
RETURN {documents: documents} AS request, '' AS by,
  CASE WHEN documents = [] THEN 'There is no verdict "' + id + '"; see `kg review list`.' END AS error
