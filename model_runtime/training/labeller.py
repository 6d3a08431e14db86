"""Labels from the ontology's terms and facts, and from what a model is sure of."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, permutations

from graph_schema.plain.grouping import fill
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.segmentation import sentence_starts, words
from model_runtime.terms import Lexicon

CLOSE = 2  # words between two mentions that their classes alone may relate
NEAR = 6  # mentions apart that a known fact may relate
SURE = 0.9
BAG = 1000  # characters


class Labeller:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._lexicon = Lexicon(ontology.terms)
        self._facts = defaultdict(list)
        for fact in ontology.facts:
            self._facts[fact.head, fact.tail].append(fact.type)

    def bags(self, texts: Iterable[str]) -> list[Reading]:
        """Examples of the sentences that name two known things. Each sentence is in one.

        A known fact is a statement that some of them express, and any other pair has none.
        """
        bags: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for text in texts:
            for start, end in pairwise([*sentence_starts(text), len(text)]):
                sentence = text[start:end].strip()
                things = sorted(set(filter(None, self._mentions(sentence).values())))[:NEAR]
                if pairs := list(permutations(things, 2)):
                    pair = max(pairs, key=self._facts.__contains__)
                    bags[tuple(sorted(pair))][sentence] = None
        return [
            self._bag("\n\n".join(sentences))
            for bag in bags.values()
            for sentences in fill(bag, len, BAG)
        ]

    def _bag(self, text: str) -> Reading:
        found = self._mentions(text)
        mentions = tuple(replace(m, entity=thing or None) for m, thing in found.items())
        statements = {
            (mentions[s.head].entity, s.type, mentions[s.tail].entity): replace(
                s, entity_level=True
            )
            for s in reversed(self._known(text, found))
        }
        return Reading(text, mentions, tuple(statements.values()))

    def _mentions(self, text: str, taught: Reading | None = None) -> dict[Mention, str]:
        """In order, each with its known thing, if it has one."""
        spans, taken = words(text), bytearray(len(text))
        found: dict[Mention, str] = {}

        def add(start: int, end: int, classes: set[str], thing: str) -> None:
            # A spelling of two classes is left unknown, and so is anything inside it.
            if not any(taken[start:end]) and len(classes) == 1:
                taken[start:end] = b"\1" * (end - start)
                found[Mention(start, end, min(classes))] = thing

        for first, last, entry in sorted(
            self._lexicon.match(text, spans), key=lambda m: m[0] - m[1]
        ):
            terms = self._lexicon.entries[entry]
            if spans[last][1] - spans[first][0] > 1:
                add(spans[first][0], spans[last][1], {t.class_name for t in terms}, terms[0].thing)
        for m in taught.mentions if taught else ():
            if m.confidence >= SURE:
                add(m.start, m.end, {m.class_name}, "")
        return dict(sorted(found.items(), key=lambda item: item[0].start))

    def _known(self, text: str, found: dict[Mention, str]) -> list[Statement]:
        """The known facts, between mentions in one sentence."""
        mentions, starts = list(found), sentence_starts(text)
        return [
            Statement(head, tail, kind)
            for one, mention in enumerate(mentions)
            for other in range(one + 1, min(len(mentions), one + NEAR))
            if not any(mention.start < start <= mentions[other].start for start in starts)
            for head, tail in permutations((one, other))
            for kind in self._facts.get((found[mentions[head]], found[mentions[tail]]), ())
        ]

    def label(self, text: str, taught: Reading | None = None) -> Reading:
        """The terms' mentions and their statements, with the sure part of `taught`."""
        found = self._mentions(text, taught)
        mentions, statements = list(found), set(self._known(text, found))
        for one, other in pairwise(range(len(mentions))):
            gap = text[mentions[one].end : mentions[other].start]
            if len(words(gap)) <= CLOSE and not any(sign in gap for sign in ".,;。，；\n"):
                statements.update(self._only_relation(mentions, one, other))
        if taught:
            numbers = {m: index for index, m in enumerate(mentions)}
            places = [numbers.get(Mention(m.start, m.end, m.class_name)) for m in taught.mentions]
            statements.update(
                Statement(head, tail, s.type)
                for s in taught.statements
                if s.confidence >= SURE
                and (head := places[s.head]) is not None
                and (tail := places[s.tail]) is not None
            )
        ordered = sorted(statements, key=lambda s: (s.head, s.tail, s.type))
        return replace(Reading(text, tuple(mentions), tuple(ordered)), complete=False)

    def _only_relation(self, mentions: list[Mention], one: int, other: int) -> list[Statement]:
        """The statement between two neighbours, if declared domains and ranges allow only one."""
        admits = self._ontology.admits
        allowed = [
            Statement(head, tail, t.name)
            for head, tail in permutations((one, other))
            for t in self._ontology.types
            if t.domain
            and t.range
            and admits(t.domain, mentions[head].class_name)
            and admits(t.range, mentions[tail].class_name)
        ]
        return allowed if len(allowed) == 1 else []
