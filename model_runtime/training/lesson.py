"""An example's labels, moved from characters onto words."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph_schema.plain.reading import Reading
from model_runtime.features import Features, Featuriser

WIDEST = 32


@dataclass(frozen=True)
class Lesson:
    """`spans` has each mention's first and last word, or None if it covers no word."""

    example: Reading
    features: Features
    spans: tuple[tuple[int, int] | None, ...]

    @classmethod
    def all(cls, examples: Sequence[Reading], featurise: Featuriser) -> list["Lesson"]:
        return list(map(cls.of, examples, featurise([example.text for example in examples])))

    @classmethod
    def of(cls, example: Reading, features: Features) -> "Lesson":
        """A label that cuts into a word takes the whole word."""
        starts, ends = features.spans.T
        covered = (
            (int(ends.searchsorted(m.start, "right")), int(starts.searchsorted(m.end)) - 1)
            for m in example.mentions
        )
        return cls(example, features, tuple((a, b) if a <= b else None for a, b in covered))


def widest_mention(lessons: list[Lesson]) -> int:
    """The span width, in words, that covers all but the rarest labels, with a little room."""
    widths = sorted(last - first + 1 for x in lessons for first, last in filter(None, x.spans))
    return min(WIDEST, widths[int(len(widths) * 0.995)] + 2)
