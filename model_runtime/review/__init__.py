"""Users' verdicts: what they mean, how they change a reading, and what they teach."""
