// The asset `tag` as it is compared: "p 101a" is "P-101A", but "1-11" is not "11-1".
// An index takes no long value.
reduce(state = ['', ''],
       c IN split(toUpper(left(normalize(coalesce(toStringOrNull(tag), ''), NFKC), 500)), '') |
  CASE WHEN c =~ '[\\s_\\p{Pd}]' THEN [state[0], '-']
       WHEN c =~ '\\d' AND state[0] =~ '.*\\d' THEN [state[0] + state[1] + c, '']
       ELSE [state[0] + c, ''] END)[0]
