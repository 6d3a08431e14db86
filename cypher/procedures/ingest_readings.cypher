CYPHER 5
// If the model changed between two calls, the write leaves all of them to be read again.
UNWIND $replies AS reply
UNWIND reply.readings AS reading
RETURN collect(reading) AS readings, $replies[0].model AS model, $replies[0].naming AS naming
