"""How long work tells its caller where it is."""

from collections.abc import Callable

# Takes the stage in words, and the share of that stage that is done. It may raise to stop the work.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """A `Progress` for callers that do not watch."""
