// The label of the entities of `class`.
class + CASE
  WHEN class =~ ('(Class|RelationType|Term|Document|Mention|Opinion|Entity|Verdict|Example|Model|'
                 + 'Kg[A-Z].*)_*')
  THEN '_' ELSE '' END
