"""The maintenance starter: an ontology, terms and model-labelled examples."""
