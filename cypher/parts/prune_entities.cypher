// Deletes those of `released` that nothing needs. An edge of the user's own keeps an entity too.
CALL (released) {
  UNWIND released AS entity
  WITH entity
  WHERE entity.known IS NULL
    AND COUNT { (entity)--() } = COUNT { (entity)-[:INSTANCE_OF]->() }
  DETACH DELETE entity
}
