"""Rows under a header, whatever file they came from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph_schema.plain import limits
from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError, counted
from graph_schema.plain.names import normalise
from kg_server.readers.headers import fits, is_known

Line = tuple[int, Sequence[Cell]]
_TOTAL = r"(?:grand|sub)?totals?|sum|合计|总计|小计"
_UNIT = re.compile(r"[(\[（].{1,12}[)\]）]|[$€£¥%元-]|USD|EUR|h|hrs?|hours|min|days|小时")


@dataclass(frozen=True)
class Table:
    """`columns` holds each column's cells, with None for an empty one, and `lines` each row's line.

    In a `typed` table, a cell that is text is meant as text. `decimal` is the sign that the file's
    format implies, if it implies one. `unit` is what `lines` counts, and `notes` say what was
    left out.
    """

    name: str
    columns: dict[str, list[Cell]]
    lines: list[int]
    typed: bool = False
    decimal: str = ""
    unit: str = "line"
    notes: tuple[str, ...] = ()

    def at(self, row: int) -> str:
        return f"{self.name} {self.unit} {self.lines[row]}"


def cleaned(cell: Cell) -> Cell:
    return (
        cell.replace("\0", "").strip().replace("\r\n", "\n") or None
        if isinstance(cell, str)
        else cell
    )


def cell_text(cell: Cell) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return "" if cell is None else f"{cell:.0f}" if whole else str(cell)


def table_of(name: str, grid: Iterable[Line], decimal: str = "", unit: str = "line") -> Table:
    """A sheet's table. Empty rows, titles, and rows of units or totals are passed over."""
    tidy = ((line, [cleaned(cell) for cell in cells]) for line, cells in grid)
    rows = [(line, cells) for line, cells in tidy if _filled(cells)]
    if not rows:
        raise KgError(f"{name} is empty.")
    top = _header_row([cells for _, cells in rows[:200]])
    (_, header), body = rows[top], rows[top + 1 :]
    limits.COLUMNS.check(_filled(header), name)
    limits.CELLS.check(len(header) * len(body), name)
    for line, cells in body:
        if _filled(cells[len(header) :]):
            raise KgError(
                f"{name} line {line} has more cells than the header's {len(header)}; "
                "put quotes around a text that holds the separator."
            )
        cells += [None] * (len(header) - len(cells))
    left_out = {
        "above the header": [line for line, _ in rows[:top]],
        "of units": [line for line, cells in body[:1] if _is_units(cells)],
        "repeating the header": [line for line, cells in body if cells == header],
        "of totals": [line for line, cells in body if _is_total(cells)],
    }
    notes = tuple(
        f"{name}: passed over {counted(len(lines), 'row')} {why}, from {unit} {lines[0]}."
        for why, lines in left_out.items()
        if lines
    )
    gone = set().union(*left_out.values())
    body = [(line, cells) for line, cells in body if line not in gone]

    columns: dict[str, list[Cell]] = {}
    seen: Counter[str] = Counter()
    for index, title in enumerate(header):
        cells = [cells[index] for _, cells in body]
        if title is not None or _filled(cells):
            column = " ".join(str(title or f"column {index + 1}").split())
            seen[normalise(column)] += 1
            times = seen[normalise(column)]
            columns[column if times == 1 else f"{column} ({times})"] = cells
    return Table(name, columns, [line for line, _ in body], False, decimal, unit, notes)


def _header_row(rows: list[list[Cell]]) -> int:
    """The first row of about the usual width, unless one just below has more familiar names."""
    usual = max(Counter(map(_filled, rows)).items(), key=lambda pair: pair[::-1])[0]
    wide = [i for i, cells in enumerate(rows) if _filled(cells) >= min(usual, usual // 2 + 1)]
    known = {i: len({c for c in rows[i] if isinstance(c, str) and is_known(c)}) for i in wide[:10]}
    best = max(known, key=known.__getitem__)
    return best if known[best] > 1 and _filled(rows[best]) > _filled(rows[wide[0]]) else wide[0]


def _is_units(cells: Sequence[Cell]) -> bool:
    return len(cells) > 1 and all(_UNIT.fullmatch(str(c)) for c in cells if c is not None)


def _is_total(cells: Sequence[Cell]) -> bool:
    filled = (cell for cell in cells if cell is not None)
    label = next(filled)
    if not isinstance(label, str) or len(label) > 15 or not fits(label, _TOTAL):
        return False
    return not any(re.search(r"[^\W\d]{4}|[\u4e00-\u9fff]{2}", str(cell)) for cell in filled)


def _filled(cells: Sequence[Cell]) -> int:
    return sum(cell is not None for cell in cells)
