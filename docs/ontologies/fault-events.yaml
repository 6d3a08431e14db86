# MF-GCN's seven event arguments and four relations (its 3.1). Item, and the domains, ranges and
# roles, are our reading of its example.
classes:
  Equipment: Item
  SubEquipment: Item
  Component: Item
  Part: Item
  Attribute:
  AttributeValue:
  StatusValue:
relations:
  consistOf: {from: Item, to: Item, role: hasPart}
  hasAttributes: {from: Item, to: Attribute}
  appear: {from: [Item, Attribute], to: [StatusValue, AttributeValue], role: hasFault}
  leadTo: {from: [StatusValue, AttributeValue], to: [StatusValue, AttributeValue], role: causes}
terms:
  Equipment: {motor: 电机}
  Component: {winding: 绕组, housing: 外壳}
  Attribute: {insulation: 绝缘}
  StatusValue: {damp: 受潮}
