"""Ontologies in OWL, RDFS and SKOS."""
