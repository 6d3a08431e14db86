"""Names that the ontology lacks, and the names that they may be misspellings of."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from graph_schema.store.database import Database
from kg_server.readers.terms import CLASS, PREFERRED, TERM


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
    """A term sheet, as Excel or CSV by its suffix. No cell is a formula."""
    rows: list[list[str | int]] = [[TERM, CLASS, PREFERRED, "documents", "similar to", "example"]]
    for n in names:
        example = ILLEGAL_CHARACTERS_RE.sub("", " ".join(n.example.split()))
        rows.append([n.name, n.class_name, "", n.documents, n.similar, example])
    if path.suffix.lower() == ".xlsx":
        book = Workbook()
        sheet = book.worksheets[0]
        for row in rows:
            sheet.append(row)
        for cell in (
            cell for cells in sheet.iter_rows() for cell in cells if cell.data_type == "f"
        ):
            cell.data_type = "s"
        for column, width in zip("ABCDEF", (32, 16, 32, 12, 24, 80), strict=True):
            sheet.column_dimensions[column].width = width
        book.save(path)
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Excel takes a cell that starts with a space as text, and loading strips the space.
        csv.writer(file).writerows(
            [re.sub(r"^(?=[-+=@])", " ", str(c)) for c in row] for row in rows
        )
