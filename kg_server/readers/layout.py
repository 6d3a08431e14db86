"""How a report's wrapped lines and table rows become lines of text."""

import re
from collections.abc import Iterable

CHINESE = re.compile(r"[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
LABEL = re.compile(r"[A-Z][\w/]*(?: [\w/]+){0,2}:(?:\s|$)|[\u4e00-\u9fff]{2,6}[:：]")


def gap(before: str, after: str) -> str:
    """What stood where a line was wrapped: a space, or nothing in Chinese."""
    return "" if CHINESE.search(before[-1:] + after[:1]) else " "


def tidy(text: str) -> str:
    """The text without empty lines, or space around the others."""
    return "\n".join(filter(None, (line.strip() for line in text.splitlines())))


def row_line(cells: Iterable[str]) -> str:
    """`Cause: worn seal` for a label and its value, and `a | b | c` for a longer row."""
    filled = [text for cell in cells if (text := tidy(cell))]
    if len(filled) != 2:
        return " | ".join(filled).replace("\n", " ") if filled[1:] else "".join(filled)
    label = filled[0].replace("\n", " ").rstrip(":： ")
    return label + ("：" if CHINESE.match(label[-1:]) else ": ") + filled[1]
