"""CSV and TSV, with any of the usual separators."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from graph_schema.plain.errors import KgError
from kg_server.readers.content import LARGEST_FILE
from kg_server.readers.table import Line, Table, table_of

_SEPARATORS = ",\t;|"


def read_delimited(name: str, text: str) -> Table:
    csv.field_size_limit(LARGEST_FILE)
    # Excel's own hint. Its line is kept, empty, so that the numbers of the others hold.
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    decimal = "." if separator == "," else ""
    return table_of(name, _lines(name, text, separator), decimal=decimal)


def _fit(text: str, separator: str) -> tuple[float, int]:
    """How well the separator cuts the first rows into equal numbers of cells."""
    reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=separator)
    widths = [len(cells) for cells in islice(reader, 200) if cells]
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
