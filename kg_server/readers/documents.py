"""Documents and tables from a file, by its suffix. A format's library loads when it is needed."""

from pathlib import Path

from graph_schema.plain import limits
from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.names import digest
from kg_server.readers.content import OLD_OFFICE, kind_of, read_bytes, read_text
from kg_server.readers.delimited import is_tabbed_table, read_delimited
from kg_server.readers.json_rows import read_json_table
from kg_server.readers.rows import Options, table_documents
from kg_server.readers.table import Table

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
_PLAIN = (".txt", ".text")
TABLES = (".csv", ".tsv", *_WORKBOOKS, *_JSON)
KINDS = (*TABLES, *_PLAIN, ".md", ".markdown", ".docx", ".pdf")
OUTDATED = (".doc",)


def read_documents(path: Path, options: Options, notes: list[str]) -> list[Document]:
    """A document for each row of a table, or one for a report. Remarks are added to `notes`."""
    kind = kind_of(path)
    if kind in TABLES:
        return table_documents(read_tables(path, options.sheets, notes), options, notes)
    text = _report_text(path, notes)
    if kind in _PLAIN and is_tabbed_table(text):
        notes.append(f"{path} has columns between tabs, so each row is a document.")
        return table_documents([read_delimited(str(path), text)], options, notes)
    # A PDF's form feeds count its pages, the empty ones too.
    text = text if kind == ".pdf" else text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if not text:
        raise KgError(f"{path} has no text; check the file.")
    try:
        # The id is a hash, as for a row, so that the file may be renamed.
        return [Document(f"{digest(text)[:16]}-1", text)]
    except KgError as error:
        raise KgError(f"{path}: {error}") from error


def read_tables(
    path: Path, sheets: tuple[str, ...] = (), notes: list[str] | None = None
) -> list[Table]:
    """The one table of a CSV or JSON file, or one for each of a workbook's visible sheets."""
    kind, name = kind_of(path), str(path)
    if kind not in (*TABLES, *_PLAIN):
        raise KgError(f"{path} is not a table; save it as one of {quoted(TABLES)}.")
    if kind in _WORKBOOKS:
        content = read_bytes(path)
        if kind != ".xls" or content.startswith((OLD_OFFICE, b"PK")):
            from kg_server.readers.workbook import read_workbook

            return read_workbook(name, content, sheets, [] if notes is None else notes)
    text = read_text(path)
    # Maintenance systems export tabbed text and web pages under this suffix.
    if kind == ".xls" and text.lstrip().startswith(("<", "MIME-Version")):
        raise KgError(f"{path} is a web page or XML inside; open it in Excel and save it as .xlsx.")
    return [(read_json_table if kind in _JSON else read_delimited)(name, text)]


def _report_text(path: Path, notes: list[str]) -> str:
    match kind_of(path):
        case ".pdf":
            from kg_server.readers.pdf import pdf_text

            return pdf_text(str(path), read_bytes(path), notes)
        case ".docx":
            from kg_server.readers.word import word_text

            return word_text(str(path), read_bytes(path))
        case ".md" | ".markdown":
            from kg_server.readers.markdown import markdown_text

            limits.TEXT.check(len(source := read_text(path)), str(path))
            return markdown_text(source)
        case kind if kind in _PLAIN:
            return read_text(path)
        case kind if kind in OUTDATED:
            raise KgError(f"{path} is in Word's old format; open it in Word and save it as .docx.")
    raise KgError(f"{path} is not a kind of file that kegi reads: {quoted(KINDS, len(KINDS))}.")
