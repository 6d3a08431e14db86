COUNT { MATCH (n:Document) WHERE n.kgState IS NOT NULL } AS documents,
COUNT { MATCH (n:Document {kgState: 'pending'}) } AS pending,
COUNT { MATCH (n:Document {kgState: 'failed'}) } AS failed,
COUNT { MATCH (n:Document) WHERE n.kgId STARTS WITH
  //include sample_prefix
} AS samples,
COUNT { MATCH (n:Entity) WHERE n.kgId IS NOT NULL } AS entities,
COUNT { MATCH (n:KgFact) } AS facts,
COUNT { MATCH (n:Class) WHERE n.kgId IS NOT NULL } AS classes,
COUNT { MATCH (n:RelationType) WHERE n.kgId IS NOT NULL } AS relationTypes,
COUNT { MATCH (n:Example) WHERE n.kgId IS NOT NULL } AS examples
