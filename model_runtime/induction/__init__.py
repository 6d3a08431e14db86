"""A draft ontology from bare texts (MPreA 3.1)."""
