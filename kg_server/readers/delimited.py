"""CSV and TSV, with any of the usual separators."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from kg_server.readers.headers import is_known, names_text
from kg_server.readers.table import Line, Table, table_of

_SEPARATORS = ",\t;|"


def read_delimited(name: str, text: str) -> Table:
    csv.field_size_limit(limits.FILE.most)
    # Excel's own hint. Its line is kept, empty, so that the numbers of the others hold.
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    decimal = "." if separator == "," else ""
    return table_of(name, _lines(name, text, separator), decimal=decimal)


def is_tabbed_table(text: str) -> bool:
    """Whether a .txt is a sheet that Excel saved, and not a report with some tabs in it."""
    rows = [cells for cells in _first_rows(text, "\t") if any(cells)]
    wide = [cells for cells in rows if sum(map(bool, cells)) > 1]
    if len(wide) < 2 or sum(len(cells) > 1 for cells in rows) < 0.8 * len(rows):
        return False
    # A form has its labels down the side, where a table has them along the top.
    if sum(is_known(cells[0]) for cells in wide[1:]) > len(wide) // 4:
        return False
    even = len({len(cells) for cells in rows}) == 1 and len(rows[0]) > 2
    return even or any(names_text(cell) for cells in wide[:5] for cell in cells)


def _first_rows(text: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(limits.FILE.most)
    reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=separator)
    return [cells for cells in islice(reader, 200) if cells]


def _fit(text: str, separator: str) -> tuple[float, int]:
    """How well the separator cuts the first rows into equal numbers of cells."""
    widths = [len(cells) for cells in _first_rows(text, separator)]
    for width, rows in Counter(width for width in widths if width > 1).most_common(1):
        # Commas in the texts of a semicolon file may be regular too, but its header has none.
        return (rows + (width in widths[:1]) / 2, width)
    return (0, 0)


def _lines(name: str, text: str, separator: str) -> Iterator[Line]:
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise KgError(
            f"{name} line {line} has a quote that does not close its cell; "
            'quote the whole cell, and write a quote inside it as "".'
        ) from error
