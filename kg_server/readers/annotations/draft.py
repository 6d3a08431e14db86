"""One text's labels as a tool gives them, tied by ids, and their way into the JSON form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from graph_schema.plain import limits
from graph_schema.plain.reading import AFFIRMED
from graph_schema.plain.reading_json import Json
from kg_server.readers.annotations.offsets import Range, Span, locate
from kg_server.readers.annotations.remarks import Remarks

# In order of precedence: what is both negated and speculated is negated.
_FACTUALITY_WORDS = {
    "negated": {"negated", "negation", "negative", "absent"},
    "suspected": {"suspected", "speculation", "speculated", "uncertain", "possible"},
    "planned": {"planned"},
    AFFIRMED: {AFFIRMED},
}


def factuality_of(words: Iterable[str]) -> str | None:
    """The factuality that any of a label's attributes names."""
    folded = {word.casefold() for word in words}
    return next((name for name, known in _FACTUALITY_WORDS.items() if known & folded), None)


@dataclass(slots=True)
class Draft:
    """`spans` holds (id, span, class), and `links` (head's id, tail's id, type, factuality)."""

    text: str
    id: str | None
    spans: list[tuple[str, Span, str]] = field(default_factory=list)
    links: list[tuple[str, str, str, str | None]] = field(default_factory=list)
    factualities: dict[str, str | None] = field(default_factory=dict)
    entities: dict[str, str] = field(default_factory=dict)
    complete: bool = True

    def lose(self, remarks: Remarks, sentence: str, noun: str) -> None:
        """Count a label that is left out. What the text leaves unmarked is then unknown."""
        remarks.add(sentence, noun)
        self.complete = False

    def rows(self, countings: Sequence[str], remarks: Remarks) -> list[Json]:
        """The example, or none if its labels were all lost."""
        limits.TEXT.check(len(self.text), "A text")
        mentions, numbers = self._mentions(countings, remarks)
        statements: dict[tuple[int, int, str], Json] = {}
        for head_id, tail_id, name, factuality in self.links:
            head, tail = numbers.get(head_id), numbers.get(tail_id)
            if head is None or tail is None:
                self.lose(remarks, "Skipped {} with a missing span", "relation")
            elif head == tail:
                remarks.add("Skipped {} from a span to itself", "relation")
            elif (head, tail, name) in statements:
                remarks.add("Skipped {}", "repeated relation")
            else:
                statement = {"head": head, "tail": tail, "type": name, "factuality": factuality}
                statements[head, tail, name] = statement
        if not mentions and not self.complete:
            remarks.add("Skipped {} with no label left", "text")
            return []
        remarks.add("Kept {} as incomplete, for the labels skipped", "text", not self.complete)
        row = {"id": self.id, "text": self.text, "complete": self.complete}
        return [row | {"mentions": mentions, "statements": list(statements.values())}]

    def _mentions(
        self, countings: Sequence[str], remarks: Remarks
    ) -> tuple[list[Json], dict[str, int]]:
        """A mention for each place, as a model gives a span one class, and each id's number."""
        places = locate(self.text, [span for _, span, _ in self.spans], countings, remarks)
        mentions: list[Json] = []
        by_place: dict[Range, int] = {}
        numbers: dict[str, int] = {}
        for (key, span, name), place in zip(self.spans, places, strict=True):
            if place is None:
                self.lose(
                    remarks,
                    "Skipped {} whose offsets mark nothing or do not match the text",
                    "span",
                )
                continue
            remarks.add("Read {} with the gaps included", "discontinuous span", len(span.parts) > 1)
            if place in by_place:
                remarks.add("Skipped {} on a span that already has one", "label")
            else:
                by_place[place] = len(mentions)
                mentions.append({"start": place[0], "end": place[1], "class": name})
            numbers[key] = by_place[place]
            marks = {"factuality": self.factualities.get(key), "entity": self.entities.get(key)}
            mentions[numbers[key]] |= {mark: value for mark, value in marks.items() if value}
        return mentions, numbers
