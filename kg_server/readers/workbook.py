"""The sheets of an Excel or OpenDocument workbook."""

import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from graph_schema.plain import limits
from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError, near_match, quoted
from kg_server.readers.content import check_unpacked
from kg_server.readers.dates import to_the_second
from kg_server.readers.table import Line, Table, table_of


def read_workbook(
    name: str, content: bytes, sheets: tuple[str, ...], notes: list[str]
) -> list[Table]:
    """A table for each of the `sheets`, or else for each visible sheet that has cells."""
    check_unpacked(name, content)
    tables = []
    for sheet, grid in _grids(name, content, sheets, notes):
        where = f'{name} sheet "{sheet}"'
        if any(str(cell).strip() for _, cells in grid for cell in cells):
            tables.append(table_of(where, grid, unit="row"))
        else:
            notes.append(f"{where} is empty, and was passed over.")
    if not tables:
        raise KgError(f"{name} is empty.")
    return tables


def _grids(
    name: str, content: bytes, sheets: tuple[str, ...], notes: list[str]
) -> Iterator[tuple[str, list[Line]]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for missing in (sheet for sheet in sheets if sheet not in book.sheet_names):
            raise KgError(
                f'{name} has no sheet "{missing}"{near_match(missing, book.sheet_names)}. '
                f"Its sheets are {quoted(book.sheet_names)}; choose with --sheet."
            )
        for sheet in book.sheets_metadata:
            if sheet.name in sheets or (not sheets and sheet.visible == SheetVisibleEnum.Visible):
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                height, width = (last + 1 for last in cells.end or (0, 0))
                limits.CELLS.check(height * width, name)
                rows = cells.to_python(skip_empty_area=False, preserve_errors=True)
                filled = (at for at in range(len(rows)) if rows[at].count("") < len(rows[at]))
                yield sheet.name, [(at + 1, [_cell(v) for v in rows[at]]) for at in filled]
            elif not sheets:
                notes.append(f'{name} sheet "{sheet.name}" is hidden, and was passed over.')
    except CalamineError as error:
        if "Cell limit exceeded" in str(error):  # the library's own, which is the same
            raise limits.CELLS.refusal(name) from error
        # An encrypted .xlsx is a container of the old format, which names its one stream.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise KgError(f"{name} has a password; save a copy without it.") from error
        raise KgError(
            f"{name} is damaged, or is not a workbook; save it again as .xlsx."
        ) from error


def _cell(value: str | float | date | time | timedelta | CellError) -> Cell:
    match value:
        case float():
            number = float(f"{value:.15g}")  # the digits that Excel shows
            return int(number) if number.is_integer() and abs(number) < 2**63 else number
        case datetime():
            return to_the_second(value)
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return value.value
    return value
