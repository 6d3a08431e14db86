"""A user's ruling on a mention or a statement of one document."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

from graph_schema.plain.reading import AFFIRMED

_KEYS = ["id", "accepted", "head", "headStart", "headClass", "type", "tail", "tailStart"]
_KEYS += ["tailClass", "factuality", "textHash"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """With no `type`, it rules on the mention that is its head. It holds only for the text that
    has its `text_hash`. One with no hash is new, and may lack what its document tells."""

    id: str = ""
    accepted: bool = True
    head: str = ""
    head_start: int = -1
    head_class: str = ""
    type: str = ""
    tail: str = ""
    tail_start: int = -1
    tail_class: str = ""
    factuality: str = AFFIRMED
    text_hash: str = ""

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        ends = ((self.head_start, self.head), (self.tail_start, self.tail))[: 1 + bool(self.type)]
        return tuple((start, start + len(name)) for start, name in ends)

    @property
    def subject(self) -> tuple[object, ...]:
        """Of the verdicts with one subject, the last counts."""
        return (self.type, *self.spans)

    def to_json(self) -> dict[str, Any]:
        return dict(zip(_KEYS, astuple(self), strict=True))

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> "Verdict":
        pairs = zip(_KEYS, cls.__slots__, strict=True)
        return cls(**{name: row[key] for key, name in pairs if row.get(key) not in (None, "")})
