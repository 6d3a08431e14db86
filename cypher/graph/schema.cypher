CYPHER 5
// An index that serves a constraint has its name.
SHOW INDEXES YIELD name, owningConstraint AS constraint
