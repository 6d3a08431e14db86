CYPHER 5
MATCH (entity:Entity)-[:KIND_OF]->(kind:Entity) WHERE entity.kgId IS NOT NULL AND kind.kgId IS NOT NULL
RETURN entity {key: entity.kgId, .name, .class, .iri} AS entity,
       kind {key: kind.kgId, .name, .class, .iri} AS kind
