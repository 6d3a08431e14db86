"""A work order or report, as users hand it over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError

DEFAULT_SOURCE = "default"
SAMPLE_SOURCE = "kg-demo"

Cell = str | int | float | bool | date | datetime | None


@dataclass(frozen=True, slots=True)
class Document:
    """A text with the user's other columns. A column that holds None is cleared."""

    id: str
    text: str
    columns: Mapping[str, Cell] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.id:
            raise KgError("A document has no id; give each one its own.")
        limits.ID.check(len(self.id), "An id")
        limits.TEXT.check(len(self.text), "A text")
        limits.COLUMNS.check(len(self.columns), "A document")
