CYPHER 5
RETURN {text: coalesce($text, ''), action: $action, meaning: $meaning} AS request
