"""A work order or report, as users hand it over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from graph_schema.plain.errors import KgError

DEFAULT_SOURCE = "default"
SAMPLE_SOURCE = "kg-demo"
LONGEST_TEXT = 2_000_000
LONGEST_ID = 500

Cell = str | int | float | bool | date | datetime | None


@dataclass(frozen=True, slots=True)
class Document:
    """A text with the user's other columns. A column that holds None is cleared."""

    id: str
    text: str
    columns: Mapping[str, Cell] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 < len(self.id) <= LONGEST_ID:
            raise KgError(
                f"A document's id must have 1 to {LONGEST_ID} characters, "
                f"but one has {len(self.id):,}."
            )
        check_length(self.text)


def check_length(text: str) -> None:
    """Refuse a text that is past the limit."""
    if len(text) > LONGEST_TEXT:
        raise KgError(
            f"A text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}; "
            "split it into several documents."
        )
