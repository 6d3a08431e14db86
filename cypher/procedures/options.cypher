CYPHER 5
// Checks the caller's options, $given, against $defaults, and gives `options` with both.
// An option whose default is null takes any type.
WITH coalesce($given, {}) AS given, apoc.coll.sort(keys($defaults)) AS names
WITH given, names, [name IN keys(given) WHERE NOT name IN names][0] AS unknown,
     [name IN names WHERE given[name] IS NOT NULL AND $defaults[name] IS NOT NULL
      AND valueType(given[name]) <> valueType($defaults[name])][0] AS mistyped
RETURN apoc.map.fromPairs([name IN names | [name, coalesce(given[name], $defaults[name])]])
         AS options,
  CASE
    WHEN unknown IS NOT NULL THEN 'There is no option "' + unknown + '"'
      + coalesce(' (did you mean "' + [name IN names
          WHERE apoc.text.distance(name, toLower(unknown)) <= size(name) / 2][0] + '"?)', '')
      + '; the options are ' + apoc.text.join(names, ', ') + '.'
    WHEN mistyped IS NOT NULL THEN 'The option "' + mistyped + '" must be a '
      + split(valueType($defaults[mistyped]), ' ')[0] + ', and is a '
      + split(valueType(given[mistyped]), ' ')[0] + '.'
    WHEN given.limit < 1 THEN 'The option "limit" must be 1 or more.'
  END AS error
