CYPHER 5
UNWIND $items AS id
MATCH (node) WHERE elementId(node) = id
DETACH DELETE node
