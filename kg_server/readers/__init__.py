"""Users' files as documents and examples."""
