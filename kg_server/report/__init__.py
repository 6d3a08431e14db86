"""The page that `kg evaluate --report` writes."""
