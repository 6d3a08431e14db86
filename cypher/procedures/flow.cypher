CYPHER 5
WITH apoc.convert.fromJsonMap($flows)[$flow] AS flow
RETURN flow.steps AS steps, flow.options AS defaults, coalesce(flow.values, {}) AS constants
