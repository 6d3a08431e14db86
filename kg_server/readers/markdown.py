"""Markdown's text, without its markup."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from kg_server.readers.layout import LABEL, gap, row_line, tidy

# Only these are markup: an unknown tag, such as <P-101>, is more likely a name.
_BREAKS = re.compile(r"</?(?:br|p|div|li|tr|h[1-6]|summary)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_TAGS = re.compile(
    r"</?(?:[abius]|em|strong|span|font|su[bp]|img|[ou]l|table|thead|tbody|details|center|code)"
    r"(?:\s[^<>]*)?/?>|<!--[^<]*?-->",
    re.IGNORECASE,
)
_CELLS = re.compile(r"</?t[dh](?:\s[^<>]*)?>", re.IGNORECASE)


def markdown_text(source: str) -> str:
    """A line for each heading, paragraph, list item and table row."""
    tokens = MarkdownIt("commonmark").enable("table").parse(source)
    return tidy(_text(SyntaxTreeNode(tokens)))


def _text(node: SyntaxTreeNode) -> str:
    parts = [_text(child) for child in node.children]
    match node.type:
        case "html_block" | "html_inline":
            return _CELLS.sub(" ", _TAGS.sub("", _BREAKS.sub("\n", node.content)))
        case "text" | "code_inline" | "fence" | "code_block":
            return node.content
        case "hardbreak":
            return "\n"
        case "softbreak":
            return "\r"
        case "inline":
            lines = "".join(parts).split("\r")
            text = lines[0] + "".join(
                ("\n" if LABEL.match(line) else gap(before, line)) + line
                for before, line in pairwise(lines)
            )
            return re.sub(r"^\[[ xX]\] ", "", text)
        case "tr":
            return row_line(parts)
        case "em" | "strong" | "link" | "image":
            return "".join(parts)
    return "\n".join(parts)
