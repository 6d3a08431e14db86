// What each file gave to the ontology.
COLLECT { MATCH (part:KgOntologyPart) RETURN {name: part.kgId, text: part.content} ORDER BY part.kgId }
