CYPHER 5
// How many nodes are kegi's, and how many the user's.
//include own_nodes
WITH count(node) AS own
RETURN own, COUNT { () } - own - COUNT { (:KgGraph {kgId: 'graph'}) } AS others
