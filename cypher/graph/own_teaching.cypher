CYPHER 5
// Whether the graph has classes or examples other than the demo's.
RETURN EXISTS {
    MATCH (class:Class)
    WHERE class.kgId IS NOT NULL AND NOT coalesce(class.iri, '') STARTS WITH 'urn:kegi:demo:'
  } OR EXISTS {
    MATCH (example:Example) WHERE example.kgId IS NOT NULL AND NOT example.kgSample
  } AS own
