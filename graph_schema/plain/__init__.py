"""Plain values that know nothing of Neo4j, torch or the wire."""
