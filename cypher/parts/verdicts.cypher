// The verdicts on `document`, oldest first, as the runtime takes them.
COLLECT {
  MATCH (verdict:Verdict)-[:ON]->(document) WHERE verdict.kgId IS NOT NULL
  RETURN verdict {.id, .accepted, .head, .headStart, .headClass, .type, .tail, .tailStart,
                  .tailClass, .factuality, .textHash}
  ORDER BY toInteger(verdict.id), verdict.accepted
}
