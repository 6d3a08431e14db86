CYPHER 5
// Something to ask about, once the graph has read $fewest documents.
WITH COUNT { (:Document) } AS documents
WHERE documents >= $fewest AND NOT EXISTS { (:Document {kgState: 'pending'}) }
MATCH (head)<-[:REFERS_TO]-(mention)-[s:STATES]->()-[:REFERS_TO]->(tail)
WITH * LIMIT 1
MATCH (document)-[:HAS_MENTION]->(mention)
RETURN documents, document.asset AS asset, head.class AS class,
       {head: head.name, type: s.type, tail: tail.name} AS fact
