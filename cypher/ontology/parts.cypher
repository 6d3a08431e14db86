CYPHER 5
//include lock
MATCH (part:KgOntologyPart)
RETURN collect({name: part.kgId, text: part.content}) AS stored
