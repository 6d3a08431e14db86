"""The lines on a PDF's pages, with where they stand."""

import io
import logging
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.page import Page
from pdfplumber.utils.text import extract_text

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from kg_server.readers.layout import CHINESE, LABEL, gap, row_line

ITEM = re.compile(
    r"[•●○▪■◆◦·‣\ue000-\uf8ff]|[-–*]\s|\(?(?:\d\d?|[a-z])[.)]\s|\d\d?(?:\.\d\d?)+\s+[A-Z]"
    r"|[（(]?[\d一二三四五六七八九十]{1,2}(?:[、）)]|[.．](?=[\u4e00-\u9fff]))|[①-⑳]"
)
# Some printers write 一 or 水 as the radical that looks the same.
_RADICAL = re.compile("[\u2f00-\u2fdf]")
_UNMAPPED = re.compile(r"\(cid:\d+\)")

# It logs each flaw that it reads past, which Python would print.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Line:
    """Places are fractions of the page's width, or for `top`, `bottom` and `size` of its height.

    `lead` is the room that the first word needs, and `em` the width of a Chinese character.
    A table's row has no `size`.
    """

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float = 0
    em: float = 0
    lead: float = 0
    bold: bool = False


def page_lines(name: str, content: bytes) -> list[list[Line]]:
    """Each page's lines, in reading order."""
    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            limits.PAGES.check(len(pdf.pages), name)
            pages, length = [], 0
            for page in pdf.pages:
                pages.append(_lines(page))
                page.close()
                length += sum(len(line.text) for line in pages[-1])
                limits.TEXT.check(length, name)
            return pages
    except KgError:
        raise
    except Exception as error:  # pdfminer meets damage with errors of any type
        if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
            raise KgError(f"{name} is encrypted; save a copy without the password.") from error
        raise KgError(f"{name} is damaged, or is not a PDF; export it again.") from error


def _lines(whole: Page) -> list[Line]:
    # Slanted text is a watermark, and text that is printed twice is bold.
    page = whole.filter(lambda o: min(map(abs, o.get("matrix", (0, 0))[:2])) < 0.1).dedupe_chars()
    unmapped = sum(char["text"].startswith("(cid:") for char in page.chars)
    if unmapped * 2 > len(page.chars):
        return []
    width, height = page.width, page.height
    rows, taken = [], set()
    for table in page.find_tables():
        for row in table.rows:
            band = [c for c in page.chars if _inside(c, row.bbox) and id(c) not in taken]
            cells = [[c for c in band if _inside(c, box)] for box in row.cells if box]
            taken |= {id(char) for cell in cells for char in cell}
            if text := row_line(map(_cell_text, cells)):
                left, top, right, bottom = row.bbox
                rows.append(Line(text, left / width, right / width, top / height, bottom / height))

    free = page.filter(lambda o: id(o) not in taken)
    # The order on the page keeps a form whole, but would interleave two columns.
    for in_flow in (True, False):
        found = free.extract_text_lines(x_tolerance_ratio=0.15, use_text_flow=in_flow)
        lines = [line for one in found if (line := _line(one, width, height)).text]
        if in_flow and in_two_columns(lines):
            return lines + rows
    return sorted(lines + rows, key=lambda line: line.top)


def _inside(char: dict[str, Any], box: tuple[float, ...]) -> bool:
    x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _cell_text(chars: list[dict[str, Any]]) -> str:
    parts: list[str] = []
    for line in _legible(extract_text(chars, x_tolerance_ratio=0.15)).splitlines():
        if parts:
            parts.append("\n" if ITEM.match(line) or LABEL.match(line) else gap(parts[-1], line))
        parts.append(line)
    return "".join(parts)


def _line(found: dict[str, Any], width: float, height: float) -> Line:
    text, chars = _legible(found["text"]), found["chars"]
    size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
    # A Chinese character takes the punctuation after it along to the next line.
    letters = 2 if CHINESE.match(text) else len(CHINESE.split(text.partition(" ")[0])[0])
    lead = chars[: letters or 1][-1]["x1"] - found["x0"]
    places = found["x0"] / width, found["x1"] / width, found["top"] / height
    bold = all("bold" in str(char["fontname"]).lower() for char in chars)
    return Line(
        text, *places, found["bottom"] / height, size / height, size / width, lead / width, bold
    )


def _legible(text: str) -> str:
    text = _RADICAL.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    # A sign without a meaning at the start of a line is a bullet.
    text = _UNMAPPED.sub(lambda sign: "\ufffd" if sign.start() else "•", text)
    return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", text).strip()


def in_two_columns(lines: list[Line]) -> bool:
    long = [line for line in lines if line.right - line.left > 0.3]
    return min(sum(x.right < 0.52 for x in long), sum(x.left > 0.48 for x in long)) >= 4
