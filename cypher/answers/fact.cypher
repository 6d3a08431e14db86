CYPHER 5
// The `pairs` of entities and the `type` that $fact means: a fact's edge, a STATES edge, or names.
// The map keeps the compiler from refusing a value for its type.
WITH {given: $fact}.given AS given
WITH CASE WHEN given IS :: RELATIONSHIP NOT NULL THEN given END AS edge,
     CASE WHEN given IS :: MAP NOT NULL THEN given END AS named
CALL (edge, named) {
  WITH startNode(edge) AS one, endNode(edge) AS other WHERE edge IS NOT NULL
  RETURN coalesce([(one)-[:REFERS_TO]->(e) | e][0], one) AS head,
         coalesce([(other)-[:REFERS_TO]->(e) | e][0], other) AS tail
  UNION
  MATCH (entity:Entity) WHERE named IS NOT NULL AND entity.kgId IS NOT NULL
    AND toLower(entity.name) IN [toLower(toStringOrNull(named.head)), toLower(toStringOrNull(named.tail))]
  WITH collect(entity) AS entities
  UNWIND [e IN entities WHERE toLower(e.name) = toLower(toStringOrNull(named.head))] AS head
  UNWIND [e IN entities WHERE toLower(e.name) = toLower(toStringOrNull(named.tail))] AS tail
  RETURN head, tail
}
WITH collect(CASE WHEN head:Entity AND head.kgId IS NOT NULL AND tail.kgId IS NOT NULL
             THEN [head.kgId, tail.kgId] END) AS pairs,
     collect(CASE WHEN type(edge) = 'STATES' THEN edge.type
             ELSE coalesce(type(edge), named.type) END)[0] AS type
RETURN pairs, type, CASE WHEN pairs = [] OR type IS NULL
  THEN 'That is no fact of the graph; pass its edge, or {head, type, tail} with the entities\' names.'
END AS error
