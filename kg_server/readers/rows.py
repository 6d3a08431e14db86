"""A table's rows as documents."""

import json
from collections import Counter
from dataclasses import dataclass, field

from graph_schema.plain.document import Cell, Document
from graph_schema.plain.errors import KgError, counted
from graph_schema.plain.names import digest
from kg_server.readers.cells import DATE, NUMBER, AmbiguousError, Column, typed_column
from kg_server.readers.columns import Roles, choose_roles
from kg_server.readers.table import Table


@dataclass(frozen=True)
class Options:
    roles: Roles = field(default_factory=Roles)
    drop_duplicates: bool = False
    decimal: str = ""
    date_order: str = ""


def table_documents(table: Table, options: Options, notes: list[str]) -> list[Document]:
    roles = choose_roles(table, options.roles, notes)
    columns = _columns(table, roles, options, notes)
    texts = _joined(table, roles.text, "\n")
    ids = _joined(table, roles.id, "/") if roles.id else _row_hashes(table)
    first: dict[str, tuple[int, Document]] = {}
    times: Counter[str] = Counter()
    documents = []
    for row, (key, text) in enumerate(zip(ids, texts, strict=True)):
        times[key] += 1
        cells = {name: values[row] for name, values in columns.items()}
        try:
            if not key:
                raise KgError(f'"{roles.id[0]}" is empty; fill it in, or choose with --id-column.')
            document = Document(key if roles.id else f"{key}-{times[key]}", text, cells)
        except KgError as error:
            raise KgError(f"{table.at(row)}: {error}") from error
        before, earlier = first.setdefault(key, (row, document))
        if roles.id and earlier != document:
            raise KgError(
                f'{table.at(row)} has the id "{key}" of line {table.lines[before]}, and other '
                "cells; correct it, or name the columns that tell them apart with --id-column."
            )
        if before == row or not (roles.id or options.drop_duplicates):
            documents.append(document)

    if repeats := len(ids) - len(first):
        kept = len(documents) == len(ids)
        fate = "They stay separate documents; --drop-duplicates keeps one of each."
        notes.append(
            f"{table.name} has {counted(repeats, 'row')} equal to an earlier one. "
            + (fate if kept else "One of each was kept.")
        )
    if empty := [row for row, text in enumerate(texts) if not text.strip()]:
        notes.append(
            f"{table.name} has {counted(len(empty), 'row')} with no text, the first on line "
            f"{table.lines[empty[0]]}. Their other columns are kept."
        )
    return documents


def _columns(
    table: Table, roles: Roles, options: Options, notes: list[str]
) -> dict[str, list[Cell]]:
    """Each property's values. The asset, date and cost are also kept under those names."""
    ways = {NUMBER: options.decimal, DATE: options.date_order}
    columns: dict[str, list[Cell]] = {}
    for name, cells in table.columns.items():
        if (name,) == roles.text or ((name,) == roles.id and name.casefold() == "id"):
            continue
        wanted = {roles.date: DATE, roles.cost: NUMBER}.get(name)
        column = Column(cells, {})
        if name in (roles.asset, *roles.id, *roles.text):
            column = Column([_text(cell) or None for cell in cells], {})
        else:
            try:
                column = typed_column(table, name, wanted, ways)
            except AmbiguousError as error:
                if wanted:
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


def _text(cell: Cell) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return "" if cell is None else f"{cell:.0f}" if whole else str(cell)


def _joined(table: Table, names: tuple[str, ...], between: str) -> list[str]:
    rows = zip(*(table.columns[name] for name in names), strict=True)
    return [between.join(_text(cell) for cell in cells if cell is not None) for cells in rows]


def _row_hashes(table: Table) -> list[str]:
    """Neither the order of the columns nor an empty one changes a row's hash."""
    names = sorted(table.columns)
    return [
        digest(
            json.dumps([(n, _text(c)) for n, c in zip(names, cells, strict=True) if c is not None])
        )[:16]
        for cells in zip(*(table.columns[name] for name in names), strict=True)
    ]
