CYPHER 5
CALL () {
  UNWIND coalesce($ids, []) AS id MATCH (verdict:Verdict {kgId: id}) RETURN verdict
  UNION ALL
  MATCH (verdict:Verdict) WHERE $ids IS NULL AND verdict.kgId IS NOT NULL RETURN verdict
}
MATCH (verdict)-[:ON]->(document)
WITH verdict, document ORDER BY toInteger(verdict.id), verdict.accepted
RETURN
//include verdict_row
