classes:
  Item:
  Equipment: Item
  Component: Item
  Fault:
  FailureMode:
  Action:
  Parameter:
  Material:
  Tool:

relations:
  partOf: {from: Item, to: Item}
  hasFault: {from: [Item, Parameter, Material], to: Fault}
  actsOn: {from: Action, to: [Item, Parameter, Material]}
  causes: {from: Fault, to: Fault}
  fixedBy: {from: Fault, to: Action}
  involves: {from: Fault, to: Material}
  hasParameter: {from: [Item, Material], to: Parameter}
  uses: {from: Action, to: Tool}
  hasMode: {from: Fault, to: FailureMode}
