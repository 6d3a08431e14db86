// The kgDay of a document with no date. An index holds only nodes that have all its properties.
date('0001-01-01')
