"""Names that the ontology lacks, and the names that they may be misspellings of."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from graph_schema.store.database import Database
from kg_server.readers.terms import CLASS, PREFERRED, TERM
from kg_server.sheets import write_table


@dataclass(frozen=True)
class Name:
    name: str
    class_name: str
    known: bool
    documents: int
    example: str
    similar: str = ""  # a known or commoner name that is a slip away


def unknown_names(database: Database, most: int) -> list[Name]:
    """Those of the entities that the model found, the most mentioned first."""
    names = [Name(**row) for row in database.read("entities/names")]
    return with_near_matches(names, most)


def with_near_matches(names: Sequence[Name], most: int) -> list[Name]:
    trusted: dict[str, list[str]] = defaultdict(list)
    for name in names:
        if name.known:
            trusted[name.class_name].append(name.name)
    found = []
    for name in [name for name in names if not name.known][:most]:
        # One digit or letter is all that tells two tags apart, and short words are all alike.
        slips = 0 if re.search(r"\d", name.name) else (len(name.name) > 4) + (len(name.name) > 11)
        near = extractOne(
            name.name, trusted[name.class_name], scorer=OSA.distance, score_cutoff=slips
        )
        found.append(replace(name, similar=near[0] if near else ""))
        trusted[name.class_name].append(name.name)
    return found


def write_sheet(names: Sequence[Name], path: Path) -> None:
    """A term sheet, as Excel or CSV by its suffix."""
    widths = {TERM: 32, CLASS: 16, PREFERRED: 32, "documents": 12, "similar to": 24, "example": 80}
    rows = (
        (n.name, n.class_name, None, n.documents, n.similar or None, " ".join(n.example.split()))
        for n in names
    )
    write_table(path, widths, rows)
