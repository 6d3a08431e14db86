CYPHER 5
// The stored ontology, in the form of `Ontology.to_json`.
RETURN COLLECT {
    MATCH (class:Class) WHERE class.kgId IS NOT NULL
    RETURN {name: class.kgId, iri: coalesce(class.iri, ''),
            parents: [(class)-[:SUBCLASS_OF]->(c:Class) WHERE c.kgId IS NOT NULL | c.kgId],
            links: [(class)-[r:RESTRICTS]->(c:Class) WHERE c.kgId IS NOT NULL | [r.type, c.kgId]]}
    ORDER BY class.kgId
  } AS classes,
  COLLECT {
    MATCH (type:RelationType) WHERE type.kgId IS NOT NULL
    RETURN {name: type.kgId, iri: coalesce(type.iri, ''), role: coalesce(type.role, ''),
            parents: coalesce(type.parents, []), inverse: coalesce(type.inverse, ''),
            symmetric: coalesce(type.symmetric, false),
            domain: [(type)-[:DOMAIN]->(c:Class) WHERE c.kgId IS NOT NULL | c.kgId],
            range: [(type)-[:RANGE]->(c:Class) WHERE c.kgId IS NOT NULL | c.kgId]}
    ORDER BY type.kgId
  } AS types,
  COLLECT {
    MATCH (thing:Entity) WHERE thing.kgId IS NOT NULL AND thing.known
    RETURN {name: thing.name, className: thing.class, iri: coalesce(thing.iri, '')}
    ORDER BY thing.kgId
  } AS things,
  COLLECT {
    MATCH (term:Term)-[:NAMES]->(named) WHERE term.kgId IS NOT NULL
    RETURN {name: term.name, language: coalesce(term.language, ''),
            preferred: coalesce(term.preferred, ''),
            className: CASE WHEN named:Entity THEN named.class ELSE named.kgId END,
            thing: CASE WHEN named:Entity THEN named.kgId ELSE '' END}
    ORDER BY term.kgId
  } AS terms,
  COLLECT {
    MATCH (tally:KgFact {known: true}) RETURN tally {.head, .type, .tail} ORDER BY tally.kgId
  } AS facts
