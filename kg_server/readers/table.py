"""Rows under a header, whatever file they came from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError
from graph_schema.plain.names import normalise

Line = tuple[int, Sequence[Cell]]


@dataclass(frozen=True)
class Table:
    """`columns` holds each column's cells, with None for an empty one, and `lines` each row's line.

    In a `typed` table, a cell that is text is meant as text. `decimal` is the sign that the file's
    format implies, if it implies one.
    """

    name: str
    columns: dict[str, list[Cell]]
    lines: list[int]
    typed: bool = False
    decimal: str = ""

    def at(self, row: int) -> str:
        return f"{self.name} line {self.lines[row]}"


def cleaned(cell: Cell) -> Cell:
    return cell.strip().replace("\r\n", "\n") or None if isinstance(cell, str) else cell


def table_of(name: str, grid: Iterable[Line], typed: bool = False, decimal: str = "") -> Table:
    """A sheet's table. Empty rows, and titles above the header, are passed over."""
    tidy = ((line, [cleaned(cell) for cell in cells]) for line, cells in grid)
    rows = [(line, cells) for line, cells in tidy if _filled(cells)]
    if not rows:
        raise KgError(f"{name} is empty.")
    usual = Counter(_filled(cells) for _, cells in rows[:200]).most_common(1)[0][0]
    top = next(
        i for i, (_, cells) in enumerate(rows) if _filled(cells) >= min(usual, usual // 2 + 1)
    )
    (_, header), body = rows[top], rows[top + 1 :]
    for line, cells in body:
        if _filled(cells[len(header) :]):
            raise KgError(
                f"{name} line {line} has more cells than the header's {len(header)}; "
                "put quotes around a text that holds the separator."
            )
        cells += [None] * (len(header) - len(cells))
    body = [(line, cells) for line, cells in body if cells != header]

    columns: dict[str, list[Cell]] = {}
    seen: Counter[str] = Counter()
    for index, title in enumerate(header):
        cells = [cells[index] for _, cells in body]
        if title is not None or _filled(cells):
            column = " ".join(str(title or f"column {index + 1}").split())
            seen[normalise(column)] += 1
            times = seen[normalise(column)]
            columns[column if times == 1 else f"{column} ({times})"] = cells
    return Table(name, columns, [line for line, _ in body], typed, decimal)


def _filled(cells: Sequence[Cell]) -> int:
    return sum(cell is not None for cell in cells)
