CYPHER 5
RETURN apoc.convert.fromJsonMap($reply.change) AS change
