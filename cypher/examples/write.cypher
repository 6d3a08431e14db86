CYPHER 5
// $texts are {hash, examples}. They replace the examples with those texts, or with $replace all.
//include lock
CALL () {
  WITH 1 AS _ WHERE $replace
  MATCH (example:Example) WHERE example.kgId IS NOT NULL
  DETACH DELETE example
}
CALL () {
  UNWIND $texts AS text
  MATCH (example:Example) USING INDEX SEEK example:Example(kgId)
  WHERE example.kgId STARTS WITH text.hash
  DETACH DELETE example
}
CALL () {
  UNWIND $texts AS text
  UNWIND range(0, size(text.examples) - 1) AS index
  CREATE (example:Example {kgId: text.hash + '-' + toString(index), kgSample: $sample})
  SET example += text.examples[index]
}
RETURN COUNT { MATCH (example:Example) WHERE example.kgId IS NOT NULL } AS total
