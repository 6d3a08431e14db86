CYPHER 5
// Applies $change, which `plan_change` made.
//include lock
CALL () {
  UNWIND $change.parts AS row
  MERGE (part:KgOntologyPart {kgId: row.name}) SET part.content = row.content
}
CALL () {
  UNWIND $change.gone.edges AS row
  //include ontology_edge
  DELETE edge
}
CALL () {
  CALL () {
    UNWIND $change.gone.classes AS row MATCH (node:Class {kgId: row.name}) RETURN node
    UNION ALL
    UNWIND $change.gone.types AS row MATCH (node:RelationType {kgId: row.name}) RETURN node
    UNION ALL
    UNWIND $change.gone.terms AS row MATCH (node:Term {kgId: row.key}) RETURN node
  }
  DETACH DELETE node
}
CALL () {
  UNWIND $change.kept.classes AS row
  MERGE (class:Class {kgId: row.name})
  WITH class, row, class.name IS NULL AS new
  SET class += {name: row.name, iri: nullIf(row.iri, '')}
  RETURN collect(CASE WHEN new THEN row.name END) AS newClasses
}
// Documents may have been read while the ontology lacked their classes.
CALL (newClasses) {
  WITH newClasses WHERE newClasses <> []
  MATCH (entity:Entity) WHERE entity.kgId IS NOT NULL AND entity.class IN newClasses
  MATCH (class:Class {kgId: entity.class})
  CREATE (entity)-[:INSTANCE_OF]->(class)
}
CALL () {
  UNWIND $change.kept.types AS row
  MERGE (type:RelationType {kgId: row.name})
  SET type += {name: row.name, iri: nullIf(row.iri, ''), role: nullIf(row.role, ''),
               parents: row.parents, inverse: nullIf(row.inverse, ''), symmetric: row.symmetric}
}
CALL () {
  UNWIND $change.kept.edges AS row
  //include ontology_edge
  WITH * WHERE edge IS NULL
  CREATE (owner)-[:$(row.edge) {type: nullIf(row.type, '')}]->(class)
}
CALL () {
  UNWIND $change.kept.things AS row
  WITH row, row.key AS key, row.name AS name, row.className AS class
  //include merge_entity
  SET entity += {name: name, known: true, iri: nullIf(row.iri, '')}
}
CALL () {
  UNWIND $change.kept.terms AS row
  MERGE (term:Term {kgId: row.key})
  SET term += {name: row.name, language: nullIf(row.language, ''),
               preferred: nullIf(row.preferred, '')}
  WITH term, row WHERE COUNT { (term)-[:NAMES]->() } = 0
  OPTIONAL MATCH (thing:Entity {kgId: row.thing})
  OPTIONAL MATCH (class:Class {kgId: row.className})
  WITH term, coalesce(thing, class) AS named
  CREATE (term)-[:NAMES]->(named)
}
WITH [fact IN $change.gone.facts | fact {.*, known: false}]
   + [fact IN $change.kept.facts | fact {.*, known: true}] AS changes
//include adjust_facts
CALL () {
  UNWIND $change.gone.things AS row
  MATCH (entity:Entity {kgId: row.key})
  SET entity += {known: null, iri: null, embedding: null}
  RETURN collect(entity) AS released
}
//include prune_entities
WITH $change.summary AS s
RETURN s.classes AS classes, s.relationTypes AS relationTypes, s.terms AS terms,
       s.things AS things, s.facts AS facts, s.notes AS notes
