"""(thing, aspect, opinion) from a dependency parse (BiGRU-attention 3.2). It needs spaCy."""
