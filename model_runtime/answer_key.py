"""What an example says is right, and a reading's claims beside it. Spans must be exact."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from graph_schema.plain.names import entity_key, normalise
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.segmentation import sentence_starts

Fact = tuple[str, str, str]  # the head's name, the type and the tail's name


@dataclass(frozen=True, slots=True)
class Claim:
    """A mention or a statement that an example labels as true, that a model found, or both."""

    text: str
    label: str  # the class or the type
    mentions: tuple[Mention, ...]  # itself, or its head and tail
    labelled: bool = False
    confidence: float | None = None  # None if it was not found
    across: bool = False  # no sentence holds both ends
    facts: frozenset[Fact] = frozenset()  # a labelled statement, by each name of its ends

    @property
    def found(self) -> bool:
        return self.confidence is not None

    @property
    def right(self) -> bool:
        return self.labelled and self.found


class AnswerKey:
    """Predictions with equal keys count once: the pairs that express one entity-level label do.

    `entity_types` are judged between entities even where this example has no label of them.
    """

    def __init__(
        self, example: Reading, entity_types: Iterable[str] = (), with_classes: bool = True
    ) -> None:
        self._example = example
        self._with_classes = with_classes
        self._entities = {
            self.mention(m): m.entity or entity_key(m.class_name, example.name(m))
            for m in example.mentions
        }
        self._members: dict[Hashable, list[Mention]] = defaultdict(list)
        for mention in example.mentions:
            self._members[self._entities[self.mention(mention)]].append(mention)
        self._by_entity = {*entity_types, *(s.type for s in example.statements if s.entity_level)}
        self._by_mention = {
            self._pair(example, s) for s in example.statements if not s.entity_level
        }
        self._verdicts = {self.mention(m): not m.rejected for m in example.mentions}
        self._verdicts |= {self.statement(example, s): not s.rejected for s in example.statements}

    def mention(self, mention: Mention) -> Hashable:
        """A mention's key. White space at its ends is not part of it."""
        name = self._example.name(mention)
        start = mention.end - len(name.lstrip())
        return start, start + len(name.strip()), self._with_classes and mention.class_name

    def statement(self, reading: Reading, statement: Statement) -> tuple[Hashable, str, Hashable]:
        """A statement's key."""
        head, kind, tail = pair = self._pair(reading, statement)
        if kind in self._by_entity and pair not in self._by_mention:
            return self._entities.get(head, head), kind, self._entities.get(tail, tail)
        return pair

    def judge(self, key: Hashable) -> bool | None:
        """Whether what has this key is right, or None where the example does not say."""
        return self._verdicts.get(key, False if self._example.complete else None)

    def mention_claims(self, reading: Reading) -> list[Claim]:
        def claims(source: Reading) -> Iterator[tuple[Hashable, Claim]]:
            for m in source.mentions:
                claim = Claim(source.text, m.class_name, (m,), confidence=m.confidence)
                yield self.mention(m), claim

        return self._joined(claims(self._example), claims(reading))

    def statement_claims(self, reading: Reading) -> list[Claim]:
        return self._joined(self._statements(self._example), self._statements(reading))

    def _statements(self, source: Reading) -> Iterator[tuple[Hashable, Claim]]:
        for s in source.statements:
            head, _, tail = key = self.statement(source, s)
            ends = source.mentions[s.head], source.mentions[s.tail]
            groups = self._members.get(head, ends[:1]), self._members.get(tail, ends[1:])
            one, other = ({bisect(self._sentences, m.start) for m in group} for group in groups)
            names = ({normalise(source.name(m)) for m in group} for group in groups)
            facts = frozenset((a, s.type, b) for a, b in product(*names))
            yield key, Claim(source.text, s.type, ends, False, s.confidence, not one & other, facts)

    def _joined(
        self, labelled: Iterable[tuple[Hashable, Claim]], found: Iterable[tuple[Hashable, Claim]]
    ) -> list[Claim]:
        claims = {
            key: replace(claim, labelled=True, confidence=None)
            for key, claim in labelled
            if self.judge(key)
        }
        for key, claim in sorted(found, key=lambda pair: pair[1].confidence or 0):
            if (right := self.judge(key)) is not None:
                claims[key] = replace(claims[key], confidence=claim.confidence) if right else claim
        return list(claims.values())

    @cached_property
    def _sentences(self) -> list[int]:
        return sentence_starts(self._example.text)

    def _pair(self, reading: Reading, s: Statement) -> tuple[Hashable, str, Hashable]:
        return (
            self.mention(reading.mentions[s.head]),
            s.type,
            self.mention(reading.mentions[s.tail]),
        )


def entity_types(examples: Iterable[Reading]) -> list[str]:
    """The relation types whose labels mostly join entities, not mentions."""
    lead: dict[str, int] = defaultdict(int)
    for example in examples:
        for statement in example.statements:
            lead[statement.type] += 1 if statement.entity_level else -1
    return sorted(name for name, count in lead.items() if count > 0)
