"""Which entity a mention refers to, and which items a document is about."""
