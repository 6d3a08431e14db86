"""Precision, recall and F1 of readings against examples. Spans must be exact."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from graph_schema.plain.names import entity_key
from graph_schema.plain.reading import Mention, Reading, Statement


@dataclass(frozen=True)
class Score:
    right: int = 0
    found: int = 0
    labelled: int = 0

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


class AnswerKey:
    """What one example says is right and wrong.

    Predictions with equal claims count once: the pairs that express one entity-level label do.
    """

    def __init__(self, example: Reading, with_classes: bool = True) -> None:
        self._example = example
        self._with_classes = with_classes
        self._entities = {
            self.mention(m): m.entity or entity_key(m.class_name, example.name(m))
            for m in example.mentions
        }
        self._by_entity = {s.type for s in example.statements if s.entity_level}
        self._by_mention = {
            self._pair(example, s) for s in example.statements if not s.entity_level
        }
        # Each labelled claim, and whether it is true.
        self.mentions = {self.mention(m): not m.rejected for m in example.mentions}
        self.statements = {self.statement(example, s): not s.rejected for s in example.statements}

    def mention(self, mention: Mention) -> Hashable:
        """The claim that a mention makes. White space at its ends is not part of it."""
        name = self._example.name(mention)
        start = mention.end - len(name.lstrip())
        return start, start + len(name.strip()), self._with_classes and mention.class_name

    def statement(self, reading: Reading, statement: Statement) -> Hashable:
        """The claim that a statement makes."""
        head, kind, tail = pair = self._pair(reading, statement)
        if kind in self._by_entity and pair not in self._by_mention:
            return self._entities.get(head, head), kind, self._entities.get(tail, tail)
        return pair

    def judge(self, claim: Hashable) -> bool | None:
        """Whether a claim is right, or None where the example does not say."""
        unlabelled = False if self._example.complete else None
        return self.mentions.get(claim, self.statements.get(claim, unlabelled))

    def _pair(self, reading: Reading, s: Statement) -> tuple[Hashable, str, Hashable]:
        return (
            self.mention(reading.mentions[s.head]),
            s.type,
            self.mention(reading.mentions[s.tail]),
        )


def score(examples: Iterable[Reading], readings: Iterable[Reading]) -> Scores:
    """Micro-averaged scores. What an incomplete example does not mark is not counted."""
    totals: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for example, reading in zip(examples, readings, strict=True):
        strict, loose = AnswerKey(example), AnswerKey(example, with_classes=False)
        measures = [(strict, strict.mentions, {strict.mention(m) for m in reading.mentions})]
        measures += [
            (key, key.statements, {key.statement(reading, s) for s in reading.statements})
            for key in (strict, loose)
        ]
        for total, (key, labels, claims) in zip(totals, measures, strict=True):
            judged = [verdict for verdict in map(key.judge, claims) if verdict is not None]
            total.update(right=sum(judged), found=len(judged), labelled=sum(labels.values()))
    return Scores(*(Score(**total) for total in totals))
