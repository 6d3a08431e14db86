CYPHER 5
RETURN CASE WHEN NOT $by IN $choices THEN 'The option "by" cannot be "' + $by + '"; choose '
  + reduce(all = $choices[0], choice IN $choices[1..] | all + ' or ' + choice) + '.' END AS error
