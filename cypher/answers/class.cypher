CYPHER 5
OPTIONAL MATCH (class:Class) WHERE toLower(class.kgId) = toLower($text)
WITH class ORDER BY class.kgId = $text DESC LIMIT 1
RETURN class.kgId AS key, CASE
  WHEN class IS NULL THEN 'The ontology has no class "' + coalesce($text, '') + '"; check its name.'
  WHEN class.embedding IS NULL THEN 'The class has no vector yet; run `kg ontology embed`.'
END AS error
