MATCH (document)-[:HAS_OPINION]->(opinion:Opinion) WHERE opinion.kgId IS NOT NULL
DETACH DELETE opinion
