"""Reads and writes of the graph. The queries are in `cypher/`, and none of these needs APOC."""
