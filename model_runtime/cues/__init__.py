"""Factuality by rule: the cue words, how far each reaches, and what that says of a mention."""
