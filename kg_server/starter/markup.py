"""The starter's examples, from the markup that README.md beside this file describes."""

import re
import sys
from collections import Counter
from pathlib import Path

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import AFFIRMED, Mention, Reading, Statement

_CLASSES = {
    name[0]: name
    for name in ("Equipment", "Component", "Fault", "Action", "Parameter", "Material", "Tool")
}
_TYPES = {
    head + tail: name
    for name, heads, tails in (
        ("partOf", "EC", "EC"),
        ("hasFault", "ECPM", "F"),
        ("actsOn", "A", "ECPM"),
        ("causes", "F", "F"),
        ("fixedBy", "F", "A"),
        ("involves", "F", "M"),
        ("hasParameter", "ECM", "P"),
        ("uses", "A", "T"),
    )
    for head in heads
    for tail in tails
}
_MARKS = {"": AFFIRMED, "!": "negated", "?": "suspected", "~": "planned"}
_MENTION = re.compile(r"\[([^\[\]|\s](?:[^\[\]|]*[^\[\]|\s])?)\|([ECFAPMT])(\d+)([!?~]?)\]")
_STATEMENT = re.compile(r"(\d+)>(\d+)([!?~]?)")


def parse_markup(line: str) -> Reading:
    marked, _, links = line.replace("\\n", "\n").partition("##")
    text, *parts = _MENTION.split(marked.strip())
    mentions: list[Mention] = []
    places: dict[str, int] = {}
    for name, letter, number, mark, after in zip(*[iter(parts)] * 5, strict=True):
        if places.setdefault(number, len(mentions)) != len(mentions):
            raise KgError(f"two mentions have the number {number}")
        end = len(text) + len(name)
        mentions.append(Mention(len(text), end, _CLASSES[letter], factuality=_MARKS[mark]))
        text += name + after
    if stray := re.search(r".{0,20}[\[\]|].{0,20}", text):
        raise KgError(f"a mention is broken at {stray[0]!r}")

    statements = []
    for link in dict.fromkeys(links.split()):
        found = _STATEMENT.fullmatch(link)
        if not found or found[1] == found[2] or not {found[1], found[2]} <= places.keys():
            raise KgError(f"{link} does not join two mentions")
        head, tail = places[found[1]], places[found[2]]
        letters = mentions[head].class_name[0] + mentions[tail].class_name[0]
        if letters not in _TYPES:
            raise KgError(f"{link} goes from {letters[0]} to {letters[1]}, which no type does")
        marks = (_MARKS[found[3]], mentions[tail].factuality, mentions[head].factuality)
        factuality = next((mark for mark in marks if mark != AFFIRMED), AFFIRMED)
        statements.append(Statement(head, tail, _TYPES[letters], factuality))
    return Reading(text, tuple(mentions), tuple(statements))


def read_markup(path: Path) -> list[Reading]:
    examples, faults = [], []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        try:
            if line.strip() and not line.startswith("# "):
                examples.append(parse_markup(line))
        except KgError as error:
            faults.append(f"{path.name} line {number}: {error}")
    if faults:
        raise KgError("\n".join(faults))
    return examples


if __name__ == "__main__":
    read = read_markup(Path(sys.argv[1]))
    print(len(read), "examples", dict(Counter(s.type for e in read for s in e.statements)))
