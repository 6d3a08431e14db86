"""A tool's offsets as code points. Tools count in several ways, and no export says which."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from kg_server.readers.annotations.remarks import Remarks

Range = tuple[int, int]

CODE_POINTS = "code points"
UTF_16 = "UTF-16 units"
GRAPHEMES = "grapheme clusters"
SHORT_BREAKS = "code points, with CRLF as one"
UTF_16_SHORT_BREAKS = "UTF-16 units, with CRLF as one"
AFTER_BOM = "code points, from a byte order mark"
AFTER_INDENT = "code points, from the first word"

# Each match is one unit. An empty match is a unit that has no code point of its own.
_SURROGATE = r"(?=[\U00010000-\U0010ffff])"
_UNITS = {
    CODE_POINTS: r".",
    UTF_16: rf"{_SURROGATE}|.",
    GRAPHEMES: r"\X",
    SHORT_BREAKS: r"\r\n|.",
    UTF_16_SHORT_BREAKS: rf"{_SURROGATE}|\r\n|.",
    AFTER_BOM: r"^|.",
    AFTER_INDENT: r"^\s*.|.",
}
# How a quote may differ: spacing, a line break written as \n, and repeated punctuation.
_NOISE = regex.compile(r"\s|\\n|(\p{P})(?=\1)")
_IN_WORD = regex.compile(r"(?<=[\p{Cased}\d])[\p{Cased}\d]")


@dataclass(frozen=True, slots=True)
class Span:
    """Offsets as exported, in several `parts` if there are gaps, and any text given for them."""

    parts: tuple[Range, ...]
    quote: str = ""


def locate(
    text: str, spans: Sequence[Span], countings: Sequence[str], remarks: Remarks
) -> list[Range | None]:
    """Each span in code points, without space at its ends, or None if it is not in the text.

    The counting that most spans fit is taken, and the earliest of equals. A quoted span fits
    where its quote is, and any other where it cuts no word.
    """
    found: dict[str, list[Range | None]] = {}
    reach = max((span.parts[-1][1] for span in spans if not span.quote), default=0)
    for counting in countings:
        starts = [unit.start() for unit in regex.finditer(_UNITS[counting], text, regex.DOTALL)]
        starts.append(len(text))
        # One unquoted span past the end shows that the text changed, so none can be trusted.
        found[counting] = [
            _place(text, span, starts) if span.quote or reach < len(starts) else None
            for span in spans
        ]
        if all(span.quote for span in spans) and all(found[counting]):
            return found[counting]

    def fitting(counting: str) -> tuple[int, int]:
        fits = [
            bool(span.quote) or not any(_IN_WORD.match(text, edge) for edge in place)
            for span, place in zip(spans, found[counting], strict=True)
            if place
        ]
        return sum(fits), len(fits)

    ranked = sorted(found, key=fitting, reverse=True)
    choices = list(zip(spans, zip(*(found[name] for name in ranked), strict=True), strict=True))
    if any(not span.quote and len(set(places)) > 1 for span, places in choices):
        remarks.add(
            f"Took the offsets of {{}} as {ranked[0]}; the export has no span text to confirm it",
            "text",
        )
    # Imported spans and those made in the tool may count differently within one text.
    return [
        next(filter(None, places), None) if span.quote else places[0] for span, places in choices
    ]


def _place(text: str, span: Span, starts: list[int]) -> Range | None:
    if not all(0 <= start < end < len(starts) for start, end in span.parts):
        return None
    parts = [(starts[start], starts[end]) for start, end in span.parts]
    marked = "".join(text[start:end] for start, end in parts)
    if not marked.strip() or (span.quote and _bare(span.quote) != _bare(marked)):
        return None
    start, end = min(start for start, _ in parts), max(end for _, end in parts)
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())


def _bare(text: str) -> str:
    return _NOISE.sub("", text)
