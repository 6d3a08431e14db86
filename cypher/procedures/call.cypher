CYPHER 5
// One call to the runtime. APOC's own errors name Java classes, so silence stands for them.
WITH datetime.realtime() AS sent
OPTIONAL CALL apoc.load.jsonParams(
  $url + '/kg.v1.Runtime/' + $method,
  {method: 'POST', `Content-Type`: 'application/json', Authorization: $signature},
  $body, '', {failOnError: false}) YIELD value
RETURN value AS reply,
  CASE
    WHEN value IS NOT NULL THEN value.error.message
    WHEN datetime.realtime() > sent + duration('PT50S') THEN 'The model runtime took longer than '
      + 'APOC waits; send less text at once, or use kg.ingest with {wait: false}.'
    ELSE 'The model runtime does not answer at ' + $url + '; start it with `kg up` or `kg serve`.'
  END AS problem
