CYPHER 5
// Whether the graph has an ontology or examples other than the starter's.
RETURN EXISTS { MATCH (part:KgOntologyPart) WHERE part.kgId <> $starter }
  OR EXISTS {
    MATCH (example:Example) WHERE example.kgId IS NOT NULL AND NOT example.kgSample
  } AS own
