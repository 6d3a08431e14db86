"""Documents from a file, by its suffix."""

from collections.abc import Callable
from pathlib import Path

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.names import digest
from kg_server.readers.content import kind_of, read_text
from kg_server.readers.delimited import read_delimited
from kg_server.readers.json_rows import read_json_table
from kg_server.readers.rows import Options, table_documents
from kg_server.readers.table import Table

_TABLES: dict[str, Callable[[str, str], Table]] = {
    **dict.fromkeys((".csv", ".tsv"), read_delimited),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), read_json_table),
}
_TEXTS = (".txt", ".text", ".md")


def read_documents(path: Path, options: Options, notes: list[str]) -> list[Document]:
    """A document for each row of a table, or one for a text file. Remarks are added to `notes`."""
    kind = kind_of(path)
    if kind in _TABLES:
        return table_documents(_TABLES[kind](str(path), read_text(path)), options, notes)
    if kind not in _TEXTS:
        raise KgError(
            f"{path} is not a kind of file that kegi reads: {quoted([*_TABLES, *_TEXTS])}."
        )
    return [text_document(path, read_text(path))]


def text_document(path: Path, text: str) -> Document:
    """The id is a hash of the text, as for a row, so that the file may be renamed."""
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise KgError(f"{path} is empty.")
    return Document(f"{digest(text)[:16]}-1", text)
