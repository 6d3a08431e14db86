"""A table's rows as documents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from graph_schema.plain.document import Cell, Document
from graph_schema.plain.errors import KgError, counted
from kg_server.readers.cells import DATE, DAY, NUMBER, AmbiguousError, text_column, typed_column
from kg_server.readers.columns import Roles, choose_roles
from kg_server.readers.headers import names_text
from kg_server.readers.row_hashes import row_hashes
from kg_server.readers.table import Table, cell_text


@dataclass(frozen=True)
class Options:
    roles: Roles = field(default_factory=Roles)
    drop_duplicates: bool = False
    decimal: str = ""
    date_order: str = ""
    sheets: tuple[str, ...] = ()

    @property
    def ways(self) -> dict[str, str]:
        return {NUMBER.option: self.decimal, DATE.option: self.date_order}


def table_documents(tables: list[Table], options: Options, notes: list[str]) -> list[Document]:
    """The documents of one file's tables, whose ids are unique across them."""
    first: dict[str, tuple[Table, int, Document]] = {}
    times: Counter[str] = Counter()
    documents = []
    for table, roles in _usable(tables, options, notes):
        columns = _columns(table, roles, options, notes)
        texts = _joined(table, roles.text, "\n")
        ids = _joined(table, roles.id, "/") if roles.id else row_hashes(table, options.ways)
        keeps_repeats = not (roles.id or options.drop_duplicates)
        for row, (key, text) in enumerate(zip(ids, texts, strict=True)):
            times[key] += 1
            cells = {name: values[row] for name, values in columns.items()}
            try:
                if not key:
                    raise KgError(
                        f'"{roles.id[0]}" is empty; fill it in, or choose with --id-column.'
                    )
                document = Document(key if roles.id else f"{key}-{times[key]}", text, cells)
            except KgError as error:
                raise KgError(f"{table.at(row)}: {error}") from error
            other, before, earlier = first.setdefault(key, (table, row, document))
            if roles.id and earlier != document:
                same = other is table
                where = f"{table.unit} {table.lines[before]}" if same else other.at(before)
                raise KgError(
                    f'{table.at(row)} has the id "{key}" of {where}, and other cells; '
                    f"{'correct it' if same else 'choose a sheet with --sheet'}, "
                    "or name the columns that tell them apart with --id-column."
                )
            if earlier is document or keeps_repeats:
                documents.append(document)

        if repeats := len(ids) - sum(first[key][0] is table for key in set(ids)):
            fate = "They stay separate documents; --drop-duplicates keeps one of each."
            notes.append(
                f"{table.name} has {counted(repeats, 'row')} equal to an earlier one. "
                + (fate if keeps_repeats else "One of each was kept.")
            )
        if empty := [row for row, text in enumerate(texts) if not text.strip()]:
            notes.append(
                f"{table.name} has {counted(len(empty), 'row')} with no text, the first on "
                f"{table.unit} {table.lines[empty[0]]}. Their other columns are kept."
            )
    return documents


def _usable(
    tables: list[Table], options: Options, notes: list[str]
) -> Iterator[tuple[Table, Roles]]:
    """The tables that hold documents. Of a workbook's several sheets, one is enough."""
    several = len(tables) > 1 and not options.sheets
    faults = []
    for table in tables:
        said = list(table.notes)
        try:
            if not table.lines:
                raise KgError(f"{table.name} has no rows below its header; check the export.")
            roles = choose_roles(table, options.roles, said)
            lone = len(table.columns) == 1 and not (options.roles.text or names_text(roles.text[0]))
            if several and lone:
                raise KgError(f"{table.name} has remarks and no table; --sheet loads it anyway.")
        except KgError as error:
            if not several:
                raise
            faults.append((len(table.lines), str(error)))
        else:
            notes += said
            yield table, roles
    if len(faults) == len(tables):
        raise KgError(max(faults)[1])
    notes += [f"Passed over a sheet: {fault}" for _, fault in faults]


def _columns(
    table: Table, roles: Roles, options: Options, notes: list[str]
) -> dict[str, list[Cell]]:
    """Each property's values. The asset, date and cost are also kept under those names."""
    columns: dict[str, list[Cell]] = {}
    for name, cells in table.columns.items():
        if (name,) == roles.text or ((name,) == roles.id and name.casefold() == "id"):
            continue
        wanted = {roles.date: DAY, roles.cost: NUMBER}.get(name)
        column = text_column(cells)
        if name not in (roles.asset, *roles.id, *roles.text):
            try:
                column = typed_column(table, name, wanted, options.ways)
            except AmbiguousError as error:
                # A row's hash holds its dates, so settling them later would load it twice.
                if wanted or (error.kind is DATE and not roles.id):
                    raise
                notes.append(f"{error} Until then the column is text.")
        columns[name] = column.values
        if column.kind and (column.strays or wanted):
            # The column is there even when empty, so that a corrected cell clears it.
            columns[f"{name}_unread"] = [column.strays.get(row) for row in range(len(cells))]
        if column.kind and column.strays:
            row, cell = next(iter(column.strays.items()))
            more = len(column.strays) - 1
            notes.append(
                f'{table.at(row)} has "{cell:.40}" under "{name}", '
                f"which is not a {column.kind.noun}"
                + (f", and {counted(more, 'more row')} likewise" if more else "")
                + f'. Such cells are kept aside in "{name}_unread".'
            )
    for role in ("asset", "date", "cost"):
        if (name := getattr(roles, role)) in columns and name != role:
            if role in columns:
                columns[f"{role}_"] = columns[role]
            columns[role] = columns[name]
    return columns


def _joined(table: Table, names: tuple[str, ...], between: str) -> list[str]:
    rows = zip(*(table.columns[name] for name in names), strict=True)
    return [between.join(cell_text(cell) for cell in cells if cell is not None) for cells in rows]
