// Deletes those of `released`, and of their kinds, that nothing needs. An edge of the user's own
// keeps an entity too.
CALL (released) {
  UNWIND released AS one
  UNWIND [one] + [(one)-[:KIND_OF]->(kind) | kind] AS entity
  WITH DISTINCT entity WHERE entity.known IS NULL
  WITH entity, COUNT { (entity)--() } - COUNT { (entity)-[:INSTANCE_OF|KIND_OF]->() } AS uses
  WITH collect({entity: entity, uses: uses}) AS all
  CALL (all) {
    UNWIND all AS item
    WITH item.entity AS entity WHERE item.uses = 0
    DETACH DELETE entity
  }
  UNWIND all AS item
  WITH item.entity AS entity WHERE item.uses > 0
  WITH entity WHERE COUNT { (entity)--() } = COUNT { (entity)-[:INSTANCE_OF|KIND_OF]->() }
  DETACH DELETE entity
}
