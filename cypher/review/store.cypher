CYPHER 5
// Records the new verdicts, and gives the write its parameters. A repeated verdict has its old id.
CALL () {
  UNWIND $reply.verdicts AS row
  MATCH (document:Document {kgId: row.document})
  MERGE (verdict:Verdict {kgId: row.verdict.id + ':' + toString(row.verdict.accepted)})
  ON CREATE SET verdict += row.verdict, verdict.by = $by, verdict.at = datetime()
  MERGE (verdict)-[:ON]->(document)
  RETURN collect(DISTINCT verdict.kgId) AS ids
}
RETURN ids, $reply.read.readings AS readings, $reply.read.model AS model, $reply.read.naming AS naming
