"""An ontology file as text for the runtime. A term sheet becomes the short YAML form."""

from pathlib import Path

import yaml

from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.names import check_name, normalise
from kg_server.readers.content import kind_of, read_text
from kg_server.readers.documents import read_tables
from kg_server.readers.table import Table

SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
TERM, CLASS, PREFERRED = "term", "class", "preferred name"
_HEADERS = {
    TERM: ("term", "terms", "name", "术语", "名称"),
    CLASS: ("class", "type", "category", "类别", "类型"),
    PREFERRED: ("preferred name", "preferred", "preferred term", "preferredname", "标准名称"),
}


def ontology_text(path: Path, notes: list[str]) -> str:
    if kind_of(path) not in SHEETS:
        return read_text(path)
    terms: dict[str, dict[str, list[str]]] = {}
    for table in read_tables(path):
        _add_terms(table, terms, notes)
    return yaml.safe_dump({"terms": terms}, allow_unicode=True, default_style='"')


def _add_terms(table: Table, terms: dict[str, dict[str, list[str]]], notes: list[str]) -> None:
    spelt = {normalise(name.replace("_", " ")): name for name in table.columns}
    names = {
        role: next((spelt[header] for header in headers if header in spelt), "")
        for role, headers in _HEADERS.items()
    }
    if not (names[TERM] and names[CLASS]):
        raise KgError(
            f"{table.name} has the columns {quoted(table.columns)}; a term sheet needs "
            f'"{TERM}" and "{CLASS}", and may have "{PREFERRED}".'
        )
    columns = (table.columns.get(name, [None] * len(table.lines)) for name in names.values())
    classless = 0
    for row, cells in enumerate(zip(*columns, strict=True)):
        term, class_name, preferred = (
            " ".join(str(c).split()) if c is not None else "" for c in cells
        )
        if term and class_name:
            try:
                synonyms = terms.setdefault(check_name(class_name, "class"), {})
                synonyms.setdefault(check_name(preferred or term, TERM), []).append(
                    check_name(term, TERM)
                )
            except KgError as error:
                raise KgError(f"{table.at(row)}: {error}") from error
        else:
            classless += 1
    if classless:
        notes.append(f"{table.name}: rows with no term or no class were left out ({classless:,}).")
