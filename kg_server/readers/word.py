"""A Word document's paragraphs and tables, in the order of its body."""

import io
from typing import Any

import docx

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from kg_server.readers.content import OLD_OFFICE, check_unpacked
from kg_server.readers.layout import row_line, tidy

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, tracked deletions, and the second copy that Word keeps of a text box.
_UNSEEN = ("pPr", "del", "moveFrom", "Fallback")


def word_text(name: str, content: bytes) -> str:
    """The text as it reads with tracked changes accepted."""
    if content.startswith(OLD_OFFICE):
        raise KgError(
            f"{name} has a password, or is in Word's old format; save it as .docx without one."
        )
    check_unpacked(name, content, limits.WORD_MARKUP)
    try:
        body = docx.Document(io.BytesIO(content)).element.body
    except Exception as error:  # of the zip, XML or package layer, which share no base
        raise KgError(f"{name} is damaged, or is not a Word file; save it again.") from error
    return tidy(_text(body))


def _text(element: Any) -> str:
    """Walks the XML, as python-docx's own paragraphs leave out insertions and form fields.

    A merged cell has its text once there, however many rows and columns it covers.
    """
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return element.text or ""
    if tag in _UNSEEN or (tag == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None):
        return ""
    parts = [_text(child) for child in element]
    if tag == "tr":
        return row_line(parts) + "\n"
    text = _SIGNS.get(tag) or "".join(parts)
    return f"\n{text}\n" if tag == "p" else text
