CYPHER 5
// Asks for the failure mode of each kind of fault.
MATCH (fault:Entity {kgRole: 'fault'})
WITH fault WHERE NOT fault.kgId CONTAINS ' @ '
WITH collect({key: fault.kgId, name: fault.name}) AS faults
RETURN {faults: faults, stored:
  //include stored_parts
} AS request
