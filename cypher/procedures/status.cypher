CYPHER 5
WITH $replies[0] AS reply
RETURN CASE WHEN reply.version IS NULL THEN 'down' ELSE 'up' END AS runtime,
  nullIf(reply.model, '') AS model, reply.device AS device,
  coalesce($problem, nullIf(reply.problem, '')) AS problem,
  //include counts
