"""Tables for people to open in a spreadsheet. No cell is a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from graph_schema.plain.drafts import drafted
from graph_schema.plain.errors import KgError

Value = str | int | float | bool | None
EXCEL_ROWS = 1_048_576
_EXCEL_CHARACTERS = 32_767


@contextmanager
def new_file(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """A draft, which becomes `path` once it is whole."""
    if path.exists() and not overwrite:
        raise KgError(f"{path} exists; choose another name, or add --overwrite.")
    if not path.parent.is_dir():
        raise KgError(f"There is no folder {path.parent}; make it, or choose another.")
    with drafted(path) as draft:
        yield draft


def write_table(path: Path, widths: Mapping[str, int], rows: Iterable[Sequence[Value]]) -> int:
    """As Excel or CSV by the suffix, under the headings of `widths`. Gives how many rows."""
    if path.suffix.lower() == ".xlsx":
        return _write_workbook(path, widths, rows)
    written = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(widths)
        for row in rows:
            # Excel takes a cell that starts with a space as text, and loading strips the space.
            writer.writerow(
                re.sub(r"^(?=[-+=@\t\r])", " ", c) if isinstance(c, str) else c for c in row
            )
            written += 1
    return written


def _write_workbook(path: Path, widths: Mapping[str, int], rows: Iterable[Sequence[Value]]) -> int:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: Value) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value)[:_EXCEL_CHARACTERS])
        text.data_type = "s"
        return text

    sheet.append(list(widths))
    written = 0
    for written, row in enumerate(rows, 1):
        if written == EXCEL_ROWS:
            raise KgError(f"Excel holds {EXCEL_ROWS:,} rows, and there are more; write a .csv.")
        sheet.append([cell(value) for value in row])
    book.save(path)
    return written
