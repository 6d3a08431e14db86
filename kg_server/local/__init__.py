"""A workspace on this machine: its folder, its Neo4j and its processes."""
