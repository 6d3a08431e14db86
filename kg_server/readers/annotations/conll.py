"""CoNLL columns: a token and its tag on each line, and an empty line after each sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

import regex

from graph_schema.plain.errors import KgError, counted
from graph_schema.plain.reading_json import Json
from kg_server.readers.annotations.remarks import Remarks

_TAG = regex.compile(r"O|[BIESLUM][-_].+")
_METADATA = regex.compile(r"# ?\w+ ?= ")
_HAN = regex.compile(r"\p{Han}")
_WORD_EDGES = regex.compile(r"[\p{Cased}\d]{2}")
# A character and its position in its word, as in `科0`.
_POSITIONED = regex.compile(r"([^0-9]+|[0-9])([0-9]+)")


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    cells: list[str]


def is_conll(content: str) -> bool:
    """Whether most of the first lines have a tag."""
    first = list(islice((line for lines in _sentences(content) for line in lines), 20))
    return 2 * sum(_tagged(line.cells) for line in first) > len(first)


def read_conll(content: str, remarks: Remarks) -> Iterator[Json]:
    """An example for each sentence."""
    name, sentences = remarks.where, list(_sentences(content))
    column = _tag_column([line for lines in sentences for line in lines], remarks)
    texts = _tokens(sentences, column, remarks)
    # In a file of characters, a sentence of Latin letters is spelled out too.
    spelled = bool(_HAN.search(content)) and all(len(t) == 1 for tokens in texts for t in tokens)
    for lines, tokens in zip(sentences, texts, strict=True):
        remarks.where = f"{name} line {lines[0].number}"
        text, starts = _joined(tokens, spelled or any(map(_HAN.search, tokens)))
        mentions: list[Json] = []
        inside = None
        for line, token, start in zip(lines, tokens, starts, strict=True):
            prefix, class_name = line.cells[column][0], line.cells[column][2:]
            if prefix in "IMEL" and class_name == inside:
                mentions[-1]["end"] = start + len(token)
            elif class_name:
                remarks.add("Began {} at an inside or end tag", "mention", prefix in "IMEL")
                mentions.append({"start": start, "end": start + len(token), "class": class_name})
            inside = class_name if prefix in "BIM" else None
        yield {"text": text, "mentions": mentions}


def _sentences(content: str) -> Iterator[list[_Line]]:
    def lines() -> Iterator[_Line]:
        for number, line in enumerate(content.split("\n"), 1):
            cells = regex.split(r"\t" if "\t" in line.rstrip() else r" +", line.rstrip())
            if not line.strip() or line.startswith("-DOCSTART-"):
                yield _Line(number, [])
            elif not _METADATA.match(line) and (_tagged(cells) or not line.startswith("#")):
                yield _Line(number, [cell.strip() for cell in cells])

    return (list(group) for filled, group in groupby(lines(), lambda x: bool(x.cells)) if filled)


def _tagged(cells: list[str]) -> bool:
    return any(map(_TAG.fullmatch, cells[1:]))


def _tag_column(lines: list[_Line], remarks: Remarks) -> int:
    """The last column of tags: CoNLL-2003 has syntactic chunks in an earlier one."""
    name, width = remarks.where, len(next(x for x in lines if _tagged(x.cells)).cells)

    def refuse(line: _Line, problem: str) -> KgError:
        remarks.where = f"{name} line {line.number}"
        return KgError(f"{problem}; correct it.")

    for line in lines:
        if len(line.cells) != width:
            raise refuse(line, f"It has {counted(len(line.cells), 'column')}, not {width}")
    columns = [
        column
        for column in range(1, width)
        if 2 * sum(bool(_TAG.fullmatch(line.cells[column])) for line in lines) > len(lines)
    ] or [width - 1]
    for line in lines:
        if not _TAG.fullmatch(tag := line.cells[columns[-1]]):
            raise refuse(line, f'{tag!r:.60} is not a tag such as "O" or "B-Pump"')
    remarks.add("Skipped {} of tags before the last", "column", len(columns) - 1)
    return columns[-1]


def _tokens(sentences: list[list[_Line]], tags: int, remarks: Remarks) -> list[list[str]]:
    """From the first column, or the second if the first numbers the tokens."""
    numbered = tags > 1 and all(
        [line.cells[0] for line in lines]
        in ([str(n + first) for n in range(len(lines))] for first in (0, 1))
        for lines in sentences
    )
    texts = [[line.cells[numbered] or " " for line in lines] for lines in sentences]
    if all(tokens[0].endswith("0") and all(map(_POSITIONED.fullmatch, tokens)) for tokens in texts):
        bare = [[_POSITIONED.sub(r"\1", token) for token in tokens] for tokens in texts]
        if any(_HAN.search(token) for tokens in bare for token in tokens):
            remarks.add("Took the position in its word off {}", "character", sum(map(len, bare)))
            return bare
    return texts


def _joined(tokens: list[str], chinese: bool) -> tuple[str, list[int]]:
    """The text and where each token starts. Chinese has spaces only between Latin words."""
    pieces, starts, at = [], [], 0
    for before, token in zip(["", *tokens], tokens, strict=False):
        words = len(before + token) > 2 and _WORD_EDGES.match(before[-1:] + token[0])
        gap = " " if before and (words or not chinese) else ""
        pieces.append(gap + token)
        starts.append(at + len(gap))
        at += len(pieces[-1])
    return "".join(pieces), starts
