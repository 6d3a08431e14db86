"""The labelled mentions of some lessons, laid over one batch."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from graph_schema.plain.reading import Mention, Statement
from model_runtime.batch import Batch
from model_runtime.knowledge import Knowledge
from model_runtime.mentions import Mentions
from model_runtime.training.lesson import Lesson

Span = tuple[int, int, int]  # first word in the batch, last word, label


class LabelledBatch(Batch):
    def __init__(self, lessons: Sequence[Lesson], knowledge: Knowledge) -> None:
        super().__init__([lesson.features for lesson in lessons])
        self.knowledge = knowledge
        self.examples = [lesson.example for lesson in lessons]
        self.complete = np.array([example.complete for example in self.examples])
        labels = {name: index for index, name in enumerate(knowledge.classes)}
        # For each mention of each example.
        self.places: list[list[Span | None]] = [
            [
                (offset + span[0], offset + span[1], labels[m.class_name]) if span else None
                for span, m in zip(lesson.spans, lesson.example.mentions, strict=True)
            ]
            for lesson, offset in zip(lessons, self.first_word.tolist(), strict=False)
        ]
        self.true = {span: mention for span, mention in self.labels() if not mention.rejected}

    def labels(self) -> Iterator[tuple[Span, Mention]]:
        for example, places in zip(self.examples, self.places, strict=True):
            for span, mention in zip(places, example.mentions, strict=True):
                if span:
                    yield span, mention

    def statements(self) -> Iterator[tuple[Span, Span, int, Statement]]:
        """Each with its head, its tail and the index of its type."""
        for example, places in zip(self.examples, self.places, strict=True):
            for s in example.statements:
                if (head := places[s.head]) and (tail := places[s.tail]):
                    yield head, tail, self.knowledge.types.index(s.type), s

    def mentions(self, others: Iterable[Span] = ()) -> tuple[Mentions, list[Span]]:
        """The true mentions, which corefer as labelled, with any others. Also their spans."""
        spans = sorted([*self.true, *others])
        found = Mentions.of(np.array(spans, dtype=np.int64).reshape(-1, 3), self, self.knowledge)
        for index, span in enumerate(spans):
            if (given := self.true.get(span)) and given.entity:
                found.entities[index] = f"\0{given.entity}"
        return found, spans
