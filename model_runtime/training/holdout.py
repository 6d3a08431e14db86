"""Which examples a model learns from, and which it is measured on."""

from collections.abc import Iterator, Sequence

from graph_schema.plain.errors import NotReadyError, counted
from graph_schema.plain.grouping import shuffled
from graph_schema.plain.names import digest, normalise
from graph_schema.plain.reading import Reading

SHARE = 0.1
FEWEST = 10


def is_held_out(text: str) -> bool:
    return _place(text) < SHARE


def _place(text: str) -> float:
    return float(int(digest(normalise(text)), 16) / 16**32)


def without_examples(
    documents: Sequence[str], examples: Sequence[Reading], seed: int
) -> Iterator[str]:
    """Shuffled. A held-out text that a model had read as a document would no longer be unseen."""
    labelled = {normalise(example.text) for example in examples}
    return (text for text in shuffled(documents, seed) if normalise(text) not in labelled)


def hold_out(examples: Sequence[Reading]) -> tuple[list[Reading], list[Reading]]:
    """(to learn from, held out), by a hash of the text, so that an example keeps its side.

    Only when that would leave a side empty do the lowest hashes fill it.
    """
    places = [_place(example.text) for example in examples]
    distinct = sorted(set(places))
    if len(distinct) < FEWEST:
        raise NotReadyError(
            f"Training needs at least {FEWEST} different examples, and has "
            f"{counted(len(distinct), 'example')}; add some with `kg labels load FILE`."
        )
    cut = min(max(SHARE, distinct[1]), distinct[len(distinct) // 2])
    ordered = sorted(zip(places, examples, strict=True), key=lambda pair: pair[0])
    return [e for at, e in ordered if at >= cut], [e for at, e in ordered if at < cut]
