"""Factuality from the cue words around a mention."""

from collections.abc import Sequence

from graph_schema.plain.reading import AFFIRMED


def cue_factualities(
    text: str, sentences: Sequence[int], mentions: Sequence[tuple[int, int, str]]
) -> list[str]:
    """The factuality of each mention, given as its start, end and kind."""
    return [AFFIRMED] * len(mentions)


def failed_fixes(
    text: str, sentences: Sequence[int], mentions: Sequence[tuple[int, int, str]]
) -> set[int]:
    """The indexes of the actions after which the fault remained."""
    return set()
