"""Ids for rows that have none."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from graph_schema.plain.document import Cell
from graph_schema.plain.names import digest
from kg_server.readers.cells import DATE, NUMBER, AmbiguousError, typed_column
from kg_server.readers.dates import plain_date
from kg_server.readers.table import Table, cell_text


def row_hashes(table: Table, ways: Mapping[str, str]) -> list[str]:
    """A hash of each row's values, so a sheet and its CSV agree however they spell them.

    Neither the order of the columns, nor an empty one, nor the roles change it.
    """
    names = sorted(table.columns)
    return [
        digest(json.dumps([(n, v) for n, v in zip(names, values, strict=True) if v]))[:16]
        for values in zip(*(_values(table, name, ways) for name in names), strict=True)
    ]


def _values(table: Table, name: str, ways: Mapping[str, str]) -> list[str]:
    """Cell by cell, as the column's type may change when the table grows."""
    cells = table.columns[name]
    dates: list[Cell] = [None] * len(cells)
    with suppress(AmbiguousError):
        dates = typed_column(table, name, DATE, ways).values
    spelt = {cell: _number(cell, table.decimal) for cell in set(cells) if isinstance(cell, str)}
    days = (plain_date(day) if isinstance(day, datetime) else day for day in dates)
    values = (day or cell for day, cell in zip(days, cells, strict=True))
    return [spelt[v] if isinstance(v, str) else cell_text(v).upper() for v in values]


def _number(text: str, decimal: str) -> str:
    """The number that the text can only be, or else the text."""
    numbers = {NUMBER.parse(text, way) for way in decimal or NUMBER.ways} - {None}
    return cell_text(numbers.pop()).upper() if len(numbers) == 1 else text
