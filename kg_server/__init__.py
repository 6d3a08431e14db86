"""The runtime service, file readers, the local Neo4j and the `kg` command."""
