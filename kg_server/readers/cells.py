"""One type for each column: numbers, dates or text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError
from kg_server.readers.dates import parse_date, parse_day
from kg_server.readers.numbers import parse_number
from kg_server.readers.table import Table, cell_text

MOSTLY = 0.9
_BLANKS = {"-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan", "nil", "无"}


@dataclass(frozen=True)
class Kind:
    """`ways` are the conventions that a column may follow, which `option` chooses between."""

    noun: str
    types: tuple[type, ...]
    parse: Callable[[str, str], Cell]
    ways: tuple[str, ...]
    option: str


NUMBER = Kind("number", (int, float), parse_number, (".", ","), "--decimal")
DATE = Kind("date", (date, datetime), parse_date, ("dmy", "mdy"), "--date-order")
DAY = replace(DATE, parse=parse_day)


@dataclass(frozen=True)
class Column:
    """`strays` holds, by row, the cells that are not of its kind. Their values are None."""

    values: list[Cell]
    strays: Mapping[int, str]
    kind: Kind | None = None


class AmbiguousError(KgError):
    """A column reads well in two ways that give different values."""

    def __init__(self, message: str, kind: Kind) -> None:
        super().__init__(message)
        self.kind = kind


def mostly(kind: Kind, cells: list[Cell]) -> bool:
    """Whether most of the filled cells can be read as the kind, in one way or another."""
    filled = _filled(cells)
    fitting = sum(any(kind.parse(cell_text(c), w) is not None for w in kind.ways) for c in filled)
    return fitting * 2 > len(filled)


def typed_column(table: Table, name: str, wanted: Kind | None, ways: Mapping[str, str]) -> Column:
    """The column as `wanted`, or else as the kind that nearly all of its cells are.

    `ways` holds what the user chose, by option.
    """
    cells = table.columns[name]
    filled = _filled(cells)
    # `00123` is a tag, and so is the `45678` below it.
    coded = any(isinstance(c, str) and c.isdigit() and parse_number(c, ".") is None for c in filled)
    for kind in [wanted] if wanted else [DATE] if coded else [NUMBER, DATE]:
        texts = {
            str(c) for c in filled if type(c) not in kind.types and (wanted or not table.typed)
        }
        readings: dict[str, dict[str, Cell]] = {
            way: {text: value for text in texts if (value := kind.parse(text, way)) is not None}
            for way in ([ways[kind.option]] if ways.get(kind.option) else kind.ways)
        }
        way = max(readings, key=lambda way: len(readings[way]))
        read = readings[way]
        fitting = sum(c in read or type(c) in kind.types for c in filled)
        if not wanted and fitting < MOSTLY * max(1, len(filled)):
            continue
        if not (kind is NUMBER and way == table.decimal):
            _check_one_way(table, name, kind, list(readings.values()))
        values = [c if type(c) in kind.types else read.get(str(c)) for c in cells]
        strays = {
            row: str(cell)
            for row, (cell, value) in enumerate(zip(cells, values, strict=True))
            if value is None and cell is not None and str(cell).casefold() not in _BLANKS
        }
        return Column(_uniform(values), strays, kind)
    return Column(cells, {}) if table.typed else text_column(cells, keep=bool)


def text_column(cells: list[Cell], keep: type | tuple[()] = ()) -> Column:
    return Column([c if isinstance(c, keep) else cell_text(c) or None for c in cells], {})


def _filled(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell is not None and str(cell).casefold() not in _BLANKS]


def _check_one_way(table: Table, name: str, kind: Kind, readings: list[dict[str, Cell]]) -> None:
    one, other = readings[0], readings[-1]
    # Cells that only one way can read settle it, unless the other way has such cells too.
    if bool(one.keys() - other.keys()) != bool(other.keys() - one.keys()):
        return
    for row, cell in enumerate(table.columns[name]):
        if isinstance(cell, str) and cell in one and cell in other and one[cell] != other[cell]:
            choices = " or ".join(f'{kind.option} "{way}"' for way in kind.ways)
            raise AmbiguousError(
                f'{table.at(row)} has "{cell}" under "{name}", which may be {one[cell]} or '
                f"{other[cell]}; say which with {choices}.",
                kind,
            )


def _uniform(values: list[Cell]) -> list[Cell]:
    """Neo4j does not compare a date with a time, so a column that has times has only those."""
    if not any(isinstance(value, datetime) for value in values):
        return values
    return [datetime.combine(v, time()) if type(v) is date else v for v in values]
