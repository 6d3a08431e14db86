"""Training with no examples: labels from the ontology's terms and facts, then from the model."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.grouping import fill
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.segmentation import sentence_starts, words
from model_runtime.terms import Lexicon
from model_runtime.training.holdout import FEWEST
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import Trained, train

CHARACTERS = 200_000
CLOSE = 2  # words between two mentions that their classes alone may relate
NEAR = 6  # mentions apart that a known fact may relate
SURE = 0.9
EFFORT = 0.2  # of each of the two rounds


def train_distantly(
    texts: Sequence[str],
    ontology: Ontology,
    embedding: Embedding,
    settings: Settings,
    progress: Progress = silent,
) -> Trained:
    """The labels are incomplete, so what they leave unmarked is unknown, not wrong."""
    labeller = Labeller(ontology)
    shuffled = random.Random(settings.seed).sample(list(texts), len(texts))
    matched = (example for example in map(labeller.label, shuffled) if example.mentions)
    examples = next(fill(matched, lambda example: len(example.text), CHARACTERS), [])
    if len(examples) < FEWEST:
        raise NotReadyError(
            f"With no examples, training needs {FEWEST} documents that hold the ontology's terms, "
            f"and finds {len(examples)}; run `kg load FILE`, add terms, or `kg labels load FILE`."
        )
    settings = replace(settings, effort=EFFORT)
    teacher = train(examples, ontology, embedding, settings, progress).model
    progress("Labelling the documents again", 0)
    readings = teacher.read([example.text for example in examples])
    examples = [labeller.label(reading.text, reading) for reading in readings]
    return train(examples, ontology, embedding, settings, progress)


class Labeller:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._lexicon = Lexicon(ontology.terms)
        self._facts = defaultdict(list)
        for fact in ontology.facts:
            self._facts[fact.head, fact.tail].append(fact.type)

    def label(self, text: str, taught: Reading | None = None) -> Reading:
        """The terms' mentions and their statements, with the sure part of `taught`."""
        spans, starts = words(text), sentence_starts(text)
        taken = bytearray(len(text))
        found: dict[Mention, str] = {}  # each with its known thing, if it has one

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

        mentions = sorted(found, key=lambda m: m.start)
        statements = {
            Statement(head, tail, kind)
            for one, mention in enumerate(mentions)
            for other in range(one + 1, min(len(mentions), one + NEAR))
            if not any(mention.start < start <= mentions[other].start for start in starts)
            for head, tail in permutations((one, other))
            for kind in self._facts.get((found[mentions[head]], found[mentions[tail]]), ())
        }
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
