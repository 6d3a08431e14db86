"""Mentions by matching alone: the ontology's terms, and the names that examples mark."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from graph_schema.plain.ontology import Term
from model_runtime.batch import Batch
from model_runtime.features import Features
from model_runtime.found import SPAN_FLOOR, Found
from model_runtime.knowledge import Knowledge
from model_runtime.terms import Lexicon, folded_words, longest
from model_runtime.training.lesson import Lesson

FEWEST_ENDS, END_SHARE = 5, 0.8
SURE = math.log(4)  # the logit from which a name overrules a tagger


@dataclass(frozen=True)
class Entries:
    """Each name with its label and its logit of being a mention, and the words that end names."""

    names: dict[str, tuple[int, float]] = field(default_factory=dict)
    endings: list[str] = field(default_factory=list)

    @classmethod
    def learn(cls, lessons: Sequence[Lesson], knowledge: Knowledge) -> "Entries":
        labels = {name: index for index, name in enumerate(knowledge.classes)}
        marked = [
            Term(x.example.name(m), m.class_name) for x in lessons for m in x.example.mentions
        ]
        lexicon = Lexicon({*marked, *(t for t in knowledge.terms if t.class_name in labels)})
        hits: dict[int, Counter[str]] = defaultdict(Counter)
        misses: Counter[int] = Counter()
        uses: Counter[str] = Counter()
        ends: Counter[str] = Counter()
        for lesson in lessons:
            mentions = dict(zip(lesson.spans, lesson.example.mentions, strict=True))
            for first, last, entry in _matches(lexicon, lesson.features):
                if (mention := mentions.get((first, last))) and not mention.rejected:
                    hits[entry][mention.class_name] += 1
                elif mention or lesson.example.complete:
                    misses[entry] += 1
            words = _words(lesson.features)
            uses.update(words)
            lasts = {s[1] for s, m in mentions.items() if s and s[0] < s[1] and not m.rejected}
            ends.update(words[last] for last in lasts)
        names = {}
        for entry, terms in enumerate(lexicon.entries):
            logit = math.log((hits[entry].total() + 0.7) / (misses[entry] + 0.3))
            class_name = max((t.class_name for t in terms), key=hits[entry].__getitem__)
            if logit > SPAN_FLOOR:
                names[terms[0].name] = labels[class_name], logit
        endings = (w for w, n in ends.items() if n >= max(FEWEST_ENDS, END_SHARE * uses[w]))
        return cls(names, sorted(endings))


class Dictionary:
    def __init__(self, entries: Entries) -> None:
        self._lexicon = Lexicon(Term(name, "") for name in entries.names)
        self._meanings = [entries.names[terms[0].name] for terms in self._lexicon.entries]
        self._endings = frozenset(entries.endings)

    def find(self, batch: Batch) -> Found:
        """The longest matches."""
        return Found.of(
            [
                (offset + first, offset + last, *self._meanings[entry])
                for document, offset in zip(batch.documents, batch.first_word, strict=False)
                for first, last, entry in _matches(self._lexicon, document)
            ]
        )

    def correct(self, tagged: Found, batch: Batch) -> Found:
        """A mention takes in an ending word that follows it, and gives way to a sure name."""
        ending = [w in self._endings for document in batch.documents for w in _words(document)]
        taken = {*tagged.spans[:, 0].tolist(), *batch.first_word.tolist()}
        rows = [row for row in self.find(batch).rows if row[3] >= SURE]
        for first, last, label, logit in tagged.rows:
            short = last + 1 not in taken and ending[last + 1] and not ending[last]
            rows.append((first, last + short, label, logit))
        return Found.of(longest(rows))


def _matches(lexicon: Lexicon, document: Features) -> list[tuple[int, int, int]]:
    return longest(lexicon.match(document.text, document.spans.tolist()))


def _words(document: Features) -> list[str]:
    return folded_words(document.text, document.spans.tolist())
