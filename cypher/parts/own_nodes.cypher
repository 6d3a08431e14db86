// Gives each `node` that kegi made, but for KgGraph. Those with few edges come before their hubs.
CALL () {
  // A mention has no key, so it is known by what it hangs from.
  MATCH (node:Mention) WHERE node.sentence IS NOT NULL AND node.factuality IS NOT NULL AND (
    EXISTS { (node)<-[:HAS_MENTION]-(owner:Document) WHERE owner.kgId IS NOT NULL } OR
    EXISTS { (node)-[:REFERS_TO]->(owner:Entity) WHERE owner.kgId IS NOT NULL })
  RETURN node
  UNION ALL
  MATCH (node:Document|Verdict|Opinion|Example|Term|KgFact) WHERE node.kgId IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Entity) WHERE node.kgId IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Class|RelationType|Model|KgOntologyPart|KgRuling|KgTag) WHERE node.kgId IS NOT NULL
  RETURN node
}
