CYPHER 5
// Asks for the texts that the graph has not read yet, in calls that end well within APOC's
// time-out: texts of about one length go together, and long ones go in smaller numbers.
UNWIND CASE WHEN $options.wait THEN $documents ELSE [] END AS row
WITH row, row.id AS id
WITH row.text AS text,
  //include document_key
  AS key
OPTIONAL MATCH (document:Document {kgId: key})
WITH * WHERE document IS NULL OR document.kgState <> 'done' OR document.text <> text
WITH toInteger(ceil(50000 / 4 ^ ceil(log(size(text) + 50) / log(4)))) AS most,
     collect({id: key, text: text, revision: document.kgRevision, verdicts:
       //include verdicts
     }) AS texts
UNWIND range(0, size(texts) - 1, most) AS start
RETURN collect(apoc.convert.toJson({documents: texts[start..start + most]})) AS requests
