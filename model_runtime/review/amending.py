"""A reading with its document's verdicts applied."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import replace

from graph_schema.plain.names import digest
from graph_schema.plain.reading import Mention, Reading, Statement
from graph_schema.plain.verdict import Verdict
from model_runtime.identity.naming import Namer
from model_runtime.identity.resolving import resolve
from model_runtime.kinds import with_roles

Span = tuple[int, int]


class Draft:
    """A reading by offsets, as verdicts name its parts. The values' indexes mean nothing."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        spans = [(m.start, m.end) for m in reading.mentions]
        self.mentions = {
            span: replace(m, entity=None, referent=None)
            for span, m in zip(spans, reading.mentions, strict=True)
        }
        self.statements = {(s.type, spans[s.head], spans[s.tail]): s for s in reading.statements}

    def apply(self, verdict: Verdict, roles: Mapping[str, str]) -> None:
        head, tail = verdict.spans[0], verdict.spans[-1]
        if not verdict.accepted and verdict.type:
            self.statements.pop((verdict.type, head, tail), None)
        elif not verdict.accepted:
            self.mentions.pop(head, None)
            self.statements = {k: s for k, s in self.statements.items() if head not in k}
        elif not verdict.type:
            self._mark(head, verdict.head_class, verdict.factuality)
        else:
            statement = Statement(0, 1, verdict.type, verdict.factuality, reviewed=True)
            # Whether an item has a fault, or was worked on, is also the mention's factuality.
            owned = {
                tied if role == "hasFault" else acting
                for role, acting, tied, _ in with_roles([statement], roles)
                if role in ("hasFault", "actsOn")
            }
            for end, (span, name) in enumerate(
                [(head, verdict.head_class), (tail, verdict.tail_class)]
            ):
                self._mark(span, name, verdict.factuality if end in owned else None)
            apart = self.mentions[head].sentence != self.mentions[tail].sentence
            self.statements[verdict.type, head, tail] = replace(statement, inferred=apart)

    def reading(self) -> Reading:
        spans = sorted(self.mentions)
        place = {span: index for index, span in enumerate(spans)}
        statements = (
            replace(s, head=place[head], tail=place[tail])
            for (_, head, tail), s in self.statements.items()
        )
        mentions = tuple(self.mentions[span] for span in spans)
        return replace(self._reading, mentions=mentions, statements=tuple(statements))

    def _mark(self, span: Span, class_name: str, factuality: str | None) -> None:
        sentence = max(0, bisect(self._reading.sentences, span[0]) - 1)
        found = self.mentions.get(span) or Mention(*span, class_name, sentence=sentence)
        self.mentions[span] = replace(
            found, class_name=class_name, confidence=1.0, factuality=factuality or found.factuality
        )


def standing(verdicts: Iterable[Verdict], text: str) -> list[Verdict]:
    """Those that were given on this text."""
    verdicts = list(verdicts)
    hashed = digest(text) if verdicts else ""
    return [verdict for verdict in verdicts if verdict.text_hash == hashed]


def amend(
    reading: Reading, verdicts: Iterable[Verdict], namer: Namer, roles: Mapping[str, str]
) -> Reading:
    """The verdicts come oldest first."""
    if not (verdicts := standing(verdicts, reading.text)):
        return reading
    draft = Draft(reading)
    for verdict in verdicts:
        draft.apply(verdict, roles)
    return resolve(draft.reading(), namer, roles)
