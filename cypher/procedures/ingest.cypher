CYPHER 5
// Links the documents to the nodes that they came from, and counts what they now hold.
UNWIND $documents AS row
WITH row, row.id AS id
MATCH (document:Document {kgId:
  //include document_key
})
FOREACH (node IN row.nodes | MERGE (document)-[:READ_FROM]->(node))
RETURN count(document) AS documents, sum(COUNT { (document)-[:HAS_MENTION]->() }) AS mentions,
       sum(COUNT { (document)-[:HAS_MENTION]->()-[:STATES]->() }) AS statements,
       $new AS added, $changed AS changed, $unchanged AS unchanged,
       count(CASE document.kgState WHEN 'pending' THEN 1 END) AS pending,
       $samplesRemoved AS samplesRemoved
