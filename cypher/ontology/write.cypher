CYPHER 5
// Adds $ontology to the stored one.
//include lock
CALL () {
  UNWIND $ontology.classes AS row
  MERGE (class:Class {kgId: row.name})
  WITH class, row, class.name IS NULL AS new
  SET class.name = row.name, class.iri = coalesce(nullIf(row.iri, ''), class.iri)
  RETURN collect(CASE WHEN new THEN row.name END) AS newClasses
}
CALL () {
  UNWIND $ontology.classes AS row
  UNWIND row.parents AS name
  MATCH (class:Class {kgId: row.name})
  MATCH (parent:Class {kgId: name})
  MERGE (class)-[:SUBCLASS_OF]->(parent)
}
// Documents may have been read while the ontology lacked their classes.
CALL (newClasses) {
  WITH newClasses WHERE newClasses <> []
  MATCH (entity:Entity) WHERE entity.kgId IS NOT NULL AND entity.class IN newClasses
  MATCH (class:Class {kgId: entity.class})
  CREATE (entity)-[:INSTANCE_OF]->(class)
}
CALL () {
  UNWIND $ontology.types AS row
  MERGE (type:RelationType {kgId: row.name})
  SET type.name = row.name, type.iri = coalesce(nullIf(row.iri, ''), type.iri),
      type.role = coalesce(nullIf(row.role, ''), type.role)
  WITH type, row
  CALL (type, row) {
    UNWIND row.domain AS name
    MATCH (class:Class {kgId: name})
    MERGE (type)-[:DOMAIN]->(class)
  }
  CALL (type, row) {
    UNWIND row.range AS name
    MATCH (class:Class {kgId: name})
    MERGE (type)-[:RANGE]->(class)
  }
}
CALL () {
  UNWIND $ontology.things AS row
  WITH row, row.key AS key, row.name AS name, row.className AS class
  //include merge_entity
  SET entity += {name: name, known: true, iri: nullIf(row.iri, '')}
}
CALL () {
  UNWIND $ontology.terms AS row
  WITH row, CASE row.thing WHEN '' THEN row.className ELSE row.thing END AS target
  MERGE (term:Term {kgId: toString(size(target)) + ':' + target + row.language + ':' + row.name})
  WITH term, row, term.name IS NULL AS new
  SET term += {name: row.name, language: nullIf(row.language, ''),
               preferred: nullIf(row.preferred, '')}
  WITH term, row WHERE new
  OPTIONAL MATCH (thing:Entity {kgId: row.thing})
  OPTIONAL MATCH (class:Class {kgId: row.className})
  WITH term, coalesce(thing, class) AS named
  CREATE (term)-[:NAMES]->(named)
}
WITH [fact IN $ontology.facts | fact {.*, known: true}] AS changes
//include adjust_facts
RETURN size($ontology.classes) AS classes, size($ontology.types) AS relationTypes,
       size($ontology.terms) AS terms, size($ontology.things) AS things,
       size($ontology.facts) AS facts, coalesce($ontology.notes, []) AS notes
