"""A very long text is read in sections, so that the memory for it stays that of one."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from graph_schema.plain.grouping import fill
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.features import Features

SECTION = 50_000  # characters


def sections(document: Features) -> list[str]:
    """Runs of whole sentences, which make up the text."""
    if len(text := document.text) <= SECTION:
        return [text]
    cuts, slack = {*document.sentences, len(text)}, SECTION // 500
    for start, end in pairwise(sorted(cuts)):
        # A sentence that is longer than a section is cut between two words.
        for at in range(start + SECTION - slack, end - slack, SECTION - slack):
            cuts.add(text.rfind(" ", at - slack, at) + 1 or at)
    runs = fill(pairwise(sorted(cuts)), lambda s: s[1] - s[0], SECTION)
    return [text[run[0][0] : run[-1][1]] for run in runs]


def joined(document: Features, readings: Mapping[str, Reading]) -> Reading:
    """Its reading, from those of its sections."""
    if document.text in readings:
        return readings[document.text]
    mentions: list[Mention] = []
    statements: list[Statement] = []
    offset = 0
    for text in sections(document):
        reading, before = readings[text], len(mentions)
        for m in reading.mentions:
            start, end = offset + m.start, offset + m.end
            sentence = bisect(document.sentences, start) - 1
            mentions.append(replace(m, start=start, end=end, sentence=sentence))
        statements += (
            replace(s, head=before + s.head, tail=before + s.tail) for s in reading.statements
        )
        offset += len(text)
    sentences = tuple(document.sentences)
    return Reading(document.text, tuple(mentions), tuple(statements), sentences=sentences)
