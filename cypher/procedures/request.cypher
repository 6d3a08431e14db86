CYPHER 5
RETURN [apoc.convert.toJson($request)] AS requests
