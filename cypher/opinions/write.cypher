CYPHER 5
// Replaces the opinions of each of $documents that still has its text.
//include lock
UNWIND $documents AS read
MATCH (document:Document {kgId: read.id}) WHERE document.text = read.text
CALL (document) {
  //include drop_opinions
}
WITH collect(document.kgId) AS keys
CALL (keys) {
  UNWIND range(0, size($replies[0].opinions) - 1) AS i
  WITH i, $replies[0].opinions[i] AS found WHERE found.id IN keys
  MATCH (document:Document {kgId: found.id})
  CREATE (document)-[:HAS_OPINION]->(:Opinion {
    kgId: found.id + '#' + toString(i), thing: nullIf(found.thing, ''), aspect: found.aspect,
    opinion: found.opinion, negated: found.negated, start: found.start, evidence: found.evidence})
  RETURN count(*) AS opinions
}
RETURN size(keys) AS documents, opinions, $missing AS missing
