"""The product's words as types, and how they are kept in RDF and in Neo4j."""
