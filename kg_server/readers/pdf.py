"""A PDF's text: paragraphs made whole, and a form feed at the end of each page."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from graph_schema.plain.errors import KgError, counted
from kg_server.readers.layout import LABEL, gap
from kg_server.readers.pdf_lines import ITEM, Line, in_two_columns, page_lines

MARGIN = 0.12
# How far a printed page number may be from the page's place in the file.
_OFFSET = 20
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page|p\.|第)? ?(\d{1,4}|[ivx]{1,4}) ?页?[ ,，]*"
    r"(?:(?:of|/|/? ?共) ?\d+ ?页?)?[-–— ]*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:。！？：][\"”’)）]?$")


def pdf_text(name: str, content: bytes, notes: list[str]) -> str:
    printed = page_lines(name, content)
    pages = _without_margins(printed)
    if not any(pages):
        raise KgError(
            f"{name} has no text layer that can be read, as with a scan; run OCR on it first, "
            "for example with ocrmypdf."
        )
    if blank := [str(number) for number, lines in enumerate(pages, 1) if not lines]:
        notes.append(
            f"{name} has no text on page{'s' * (len(blank) > 1)} {', '.join(blank)}; "
            "if that is a scan, run OCR on it."
        )
    if dropped := sum(map(len, printed)) - sum(map(len, pages)):
        notes.append(f"{name}: left out {counted(dropped, 'header or footer line')}.")

    words = {w for lines in pages for x in lines for w in re.findall(r"\w+", x.text.casefold())}
    parts = []
    for lines, following in zip(pages, [*pages[1:], []], strict=True):
        prose = [line for line in lines if line.size]
        edge = max((line.right for line in prose), default=0)
        # Short lines alone do not show where the margin is.
        right = edge if edge > 0.75 else math.inf
        gutter = max(x.right for x in prose if x.right < 0.52) if in_two_columns(prose) else 0
        spacing = _usual_spacing(prose, edge)
        for at, line in enumerate(lines):
            last = at == len(lines) - 1
            after = next(iter(following), None) if last else lines[at + 1]
            near = lines[max(0, at - 4) : at + 5]
            if not after or not _wraps(
                line, after, near, gutter if line.right <= gutter else right
            ):
                parts.append(line.text + "\n")
            elif last:
                ended = _SENTENCE_END.search(line.text)
                parts.append(line.text + ("\n" if ended else gap(line.text, after.text)))
            elif after.top - line.top > spacing + 0.25 * line.size:
                parts.append(line.text + "\n")
            else:
                parts.append(_joined(line.text, after.text, words))
        parts.append("\f")
    return "".join(parts)


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """The pages without their numbers, or the lines that recur at the top or the bottom."""
    marks = [{line: _marks(line, page) for line in lines} for page, lines in enumerate(pages, 1)]
    times = Counter(mark for page in marks for mark in set().union(*page.values()))
    often = max(2, 0.4 * len(pages))

    def running(line: Line, page: int) -> bool:
        outermost = line in (pages[page][0], pages[page][-1]) and not 0.1 < line.top < 0.8
        number = outermost and _PAGE_NUMBER.fullmatch(line.text)
        if number and (not number[1].isdigit() or abs(int(number[1]) - page) <= _OFFSET):
            return True
        return any(times[mark] >= often for mark in marks[page][line])

    return [[x for x in lines if not running(x, page)] for page, lines in enumerate(pages)]


def _marks(line: Line, page: int) -> set[tuple[object, ...]]:
    """What a header shares with those of other pages: its place, and all but the page number."""
    if line.bottom > MARGIN and line.top < 1 - MARGIN:
        return set()
    text, place = line.text, round(line.top, 2)
    return {(place, text)} | {
        (place, text[: number.start()], int(number[0]) - page, text[number.end() :])
        for number in re.finditer(r"(?<![\d.#])(?<!\w-)\d{1,4}(?!\d)", text)
        if abs(int(number[0]) - page) <= _OFFSET
    }


def _usual_spacing(lines: list[Line], edge: float) -> float:
    """From the top of a line to that of the next, within a paragraph."""
    steps = [
        after.top - line.top
        for line, after in pairwise(lines)
        if after.top > line.top and line.right > 0.85 * edge and not _SENTENCE_END.search(line.text)
    ]
    return median_low(steps) if steps else 1.5 * max((line.size for line in lines), default=0)


def _wraps(line: Line, after: Line, near: list[Line], edge: float) -> bool:
    """Whether the line ends only because the next word had no room. `edge` is its margin."""
    if not line.size or abs(line.size - after.size) > 0.05 * line.size or line.bold != after.bold:
        return False
    indented = after.left > line.left + line.em and not ITEM.match(line.text)
    if ITEM.match(after.text) or LABEL.match(after.text):
        return False
    if indented and _SENTENCE_END.search(line.text):
        return False
    reach = line.right + after.lead + line.em
    if reach > edge:
        return True
    # A column that stops short of the page's edge. The longest of some short lines is not one.
    ends = [x.right for x in near if x.size and x.left < line.right]
    flush = sum(abs(end - line.right) < line.em for end in ends) >= 3
    flowing = flush or after.text[0].islower()
    return flowing and line.right - line.left > 0.3 and reach > max(ends, default=1)


def _joined(text: str, after: str, words: set[str]) -> str:
    """The line, ready for the next. A hyphen goes if the report has the word without it."""
    if not re.search(r"\w[-\xad]$", text):
        return text + gap(text, after)
    word = re.findall(r"\w+", text)[-1] + re.split(r"\W", after)[0]
    return text[:-1] if text[-1] == "\xad" or word.casefold() in words else text
