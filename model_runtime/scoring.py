"""Precision, recall and F1 of readings against examples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph_schema.plain.reading import Reading
from model_runtime.answer_key import AnswerKey, Claim, entity_types


@dataclass(frozen=True)
class Score:
    right: int = 0
    found: int = 0
    labelled: int = 0

    @classmethod
    def of(cls, claims: Sequence[Claim]) -> "Score":
        return cls(
            sum(claim.right for claim in claims),
            sum(claim.found for claim in claims),
            sum(claim.labelled for claim in claims),
        )

    @property
    def precision(self) -> float:
        return self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.labelled)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.found + self.labelled)

    def to_json(self) -> dict[str, float]:
        measures = ("precision", "recall", "f1", "right", "found", "labelled")
        return {name: getattr(self, name) for name in measures}


@dataclass(frozen=True)
class Scores:
    mentions: Score  # span and class
    statements: Score  # both spans, both classes and the type
    triples: Score  # both spans and the type

    @property
    def overall(self) -> float:
        """One figure to compare two models by."""
        return (self.mentions.f1 + 2 * self.statements.f1) / 3

    def to_json(self) -> dict[str, dict[str, float]]:
        return {name: score.to_json() for name, score in vars(self).items()}


@dataclass(frozen=True)
class Comparison:
    """Readings beside their examples. What an incomplete example does not mark is left out."""

    mentions: list[Claim]
    statements: list[Claim]
    triples: list[Claim]

    @classmethod
    def of(cls, examples: Iterable[Reading], readings: Iterable[Reading]) -> "Comparison":
        examples = list(examples)
        types, comparison = entity_types(examples), cls([], [], [])
        for example, reading in zip(examples, readings, strict=True):
            strict, loose = AnswerKey(example, types), AnswerKey(example, types, with_classes=False)
            comparison.mentions.extend(strict.mention_claims(reading))
            comparison.statements.extend(strict.statement_claims(reading))
            comparison.triples.extend(loose.statement_claims(reading))
        return comparison

    @property
    def scores(self) -> Scores:
        return Scores(Score.of(self.mentions), Score.of(self.statements), Score.of(self.triples))


def score(examples: Iterable[Reading], readings: Iterable[Reading]) -> Scores:
    """Micro-averaged scores."""
    return Comparison.of(examples, readings).scores
