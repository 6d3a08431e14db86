// The edge type of the relation type `type`.
type + CASE
  WHEN type =~ ('(SUBCLASS_OF|DOMAIN|RANGE|NAMES|HAS_MENTION|ABOUT|REFERS_TO|INSTANCE_OF|KIND_OF|'
                + 'STATES|ON|READ_FROM|SAME_ENTITY|SAME_SENTENCE)_*')
  THEN '_' ELSE '' END
