CYPHER 5
RETURN {faults: [{key: 'phrase', name: left($text, 2000)}], stored:
  //include stored_parts
} AS request,
CASE WHEN trim(coalesce($text, '')) = '' THEN 'The phrase is empty; name a fault.' END AS error
