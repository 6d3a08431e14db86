CYPHER 5
MATCH (head:Entity) WHERE head.kgId IS NOT NULL
MATCH (head)-[edge]->(tail:Entity) WHERE tail.kgId IS NOT NULL AND
  //include is_fact
RETURN elementId(edge) AS id, head.kgId AS head, type(edge) AS type, tail.kgId AS tail,
       [edge.support, edge.confidence, edge.inferred, edge.known] AS values
