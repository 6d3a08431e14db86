"""Examples with some mentions swapped for other terms of their class, anew for each epoch.

This teaches the ontology's terms in context, and keeps the model from learning names by heart.
"""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from graph_schema.plain.reading import Reading
from model_runtime.features import Featuriser
from model_runtime.identity.spelling import is_chinese
from model_runtime.kinds import ITEM
from model_runtime.knowledge import Knowledge
from model_runtime.training.lesson import Lesson

# Any item fits another's place. A fault or an action brings its own grammar and causes.
ITEM_SHARE, OTHER_SHARE = 0.25, 0.1
FEWEST_TERMS = 20


class Swapper:
    def __init__(self, knowledge: Knowledge, featurise: Featuriser) -> None:
        self._kinds = knowledge.kinds
        self._featurise = featurise
        pools = defaultdict(list)
        for term in knowledge.ontology.terms:
            if term.preferred:
                pools[term.class_name, is_chinese(term.name)].append(term.name)
        self._pools = {key: names for key, names in pools.items() if len(names) >= FEWEST_TERMS}

    def vary(self, lessons: list[Lesson], rng: random.Random) -> list[Lesson]:
        if not self._pools:
            return lessons
        examples = [self._swap(lesson.example, rng) for lesson in lessons]
        features = self._featurise([example.text for example in examples])
        return [Lesson.of(e, f) for e, f in zip(examples, features, strict=True)]

    def _swap(self, example: Reading, rng: random.Random) -> Reading:
        ordered = sorted(example.mentions, key=lambda m: m.start)
        if any(one.end > other.start for one, other in pairwise(ordered)):
            return example
        text, done = "", 0
        moved = {}
        names: dict[tuple[str, str], str] = {}  # so that a repeated name stays one name
        for mention in ordered:
            name = new = example.name(mention)
            pool = self._pools.get((mention.class_name, is_chinese(name)))
            share = ITEM_SHARE if self._kinds.get(mention.class_name) == ITEM else OTHER_SHARE
            if pool and rng.random() < share and not mention.rejected:
                new = rng.choice(pool)
            new = names.setdefault((name, mention.class_name), new)
            text += example.text[done : mention.start]
            moved[mention] = replace(mention, start=len(text), end=len(text) + len(new))
            text, done = text + new, mention.end
        mentions = tuple(moved[mention] for mention in example.mentions)
        return replace(example, text=text + example.text[done:], mentions=mentions)
