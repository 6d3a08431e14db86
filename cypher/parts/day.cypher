// The day of `moment`, a temporal value or ISO 8601 text, or else null.
CASE WHEN moment IS :: DATE NOT NULL | LOCAL DATETIME NOT NULL | ZONED DATETIME NOT NULL
     THEN date(moment)
     WHEN toStringOrNull(moment) =~ '\\d{4}-(0[1-9]|1[0-2])-\\d\\d([T ].*)?'
     THEN [day IN [date(left(moment, 7)) + duration({days: toInteger(substring(moment, 8, 2)) - 1})]
           WHERE toString(day) = left(moment, 10)][0] END
