"""brat's standoff format: an `.ann` file that labels the `.txt` file beside it."""

import re
from collections import defaultdict
from pathlib import Path

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading_json import Json
from kg_server.readers.annotations.draft import Draft, factuality_of
from kg_server.readers.annotations.offsets import (
    AFTER_BOM,
    AFTER_INDENT,
    CODE_POINTS,
    SHORT_BREAKS,
    UTF_16,
    UTF_16_SHORT_BREAKS,
    Span,
)
from kg_server.readers.annotations.remarks import Remarks
from kg_server.readers.content import read_text

# Its server counts code points, and the browser that makes the spans UTF-16 units.
_COUNTINGS = (CODE_POINTS, UTF_16, SHORT_BREAKS, UTF_16_SHORT_BREAKS, AFTER_BOM, AFTER_INDENT)
_RANGE, _ARGUMENT = r"\d{1,9} \d{1,9}", r"[^\s:]+:[^\s:]+"
_LINES = {
    "T": re.compile(rf"(T\S+)\s+(\S+) ({_RANGE}(?:;{_RANGE})*)\s+(\S.*)"),
    "R": re.compile(rf"(R\S+)\s+(\S+) ({_ARGUMENT}) ({_ARGUMENT})(?:\t.*)?"),
    "E": re.compile(rf"(E\S+)\s+\S+:([^\s:]+)((?: {_ARGUMENT})*)"),
    "*": re.compile(r"(\*)\s+(\S+)((?: \S+){2,})"),
    "A": re.compile(r"([AM]\d\S*)\s+(\S+) (\S+) ?(\S*)"),
}
_NOTE = re.compile(r"#|N\d+\s")
_COREFERENCE = re.compile(r"equiv|alias|coref|same|ident", re.IGNORECASE)

# The fields of each line, by the line's kind.
_Lines = dict[str, list[tuple[str, ...]]]


def read_brat(path: Path, remarks: Remarks) -> list[Json]:
    content, source = read_text(path), path.with_suffix(".txt")
    if not content.strip():
        # brat needs an empty file for each text that is still to be labelled.
        remarks.add("Skipped {} with no labels", "text")
        return []
    if not source.is_file():
        raise KgError(f"Its text is missing; put {source.name} beside it.")
    draft = Draft(read_text(source), path.stem)
    lines = _lines(content, draft, remarks)
    remarks.where = str(path)
    for key, name, ranges, quote in lines["T"]:
        parts = sorted((int(a), int(b)) for a, b in map(str.split, ranges.split(";")))
        draft.spans.append((key, Span(tuple(parts), quote), name))
    triggers = {key: trigger for key, trigger, _ in lines["E"]}
    _add_links(draft, lines, triggers, _factualities(lines, remarks))
    _add_coreference(draft, lines, triggers, remarks)
    return draft.rows(_COUNTINGS, remarks)


def _lines(content: str, draft: Draft, remarks: Remarks) -> _Lines:
    lines: _Lines = defaultdict(list)
    name, seen = remarks.where, set()
    for number, line in enumerate(map(str.strip, content.split("\n")), 1):
        remarks.where = f"{name} line {number}"
        kind = line[:1].replace("M", "A")
        if kind in _LINES and (match := _LINES[kind].fullmatch(line)):
            if kind in "TE" and match[1] in seen:
                raise KgError(f"The id {match[1]} is used twice; give each line its own.")
            seen.add(match[1])
            lines[kind].append(match.groups())
        elif _NOTE.match(line):
            remarks.add("Skipped {} of notes and normalisations", "line")
        elif line:
            remarks.add("Skipped {}", "broken line")
            draft.complete &= kind not in _LINES
    draft.complete &= bool(lines["T"])
    return lines


def _factualities(lines: _Lines, remarks: Remarks) -> dict[str, str | None]:
    """By id. An attribute is a flag, as in `Negation E1`, or has a value."""
    words = defaultdict(list)
    for _, name, target, value in lines["A"]:
        word = name if value.casefold() in ("", "true", "yes") else value
        if factuality_of([word]):
            words[target].append(word)
        else:
            remarks.add("Skipped {} other than factuality", "attribute")
    return {target: factuality_of(found) for target, found in words.items()}


def _add_links(
    draft: Draft, lines: _Lines, triggers: dict[str, str], factualities: dict[str, str | None]
) -> None:
    """An event is its trigger, with a statement to each argument."""

    def span(argument: str) -> str:
        key = argument.partition(":")[2]
        return triggers.get(key, key)

    for key, name, *arguments in lines["R"]:
        head, tail = arguments[::-1] if arguments[0].startswith("Arg2:") else arguments
        draft.links.append((span(head), span(tail), name, factualities.get(key)))
    of_events = defaultdict(set)
    for key, trigger, listed in lines["E"]:
        of_events[trigger].add(factualities.get(key))
        roles = {argument: argument.partition(":")[0] for argument in listed.split()}
        names = set(roles.values())
        for argument, role in roles.items():
            # A repeated role is numbered: Theme, Theme2.
            name = stem if (stem := role.rstrip("0123456789")) in names else role
            draft.links.append((trigger, span(argument), name, factualities.get(key)))
    agreed = {trigger: found.pop() for trigger, found in of_events.items() if len(found) == 1}
    draft.factualities = agreed | factualities


def _add_coreference(
    draft: Draft, lines: _Lines, triggers: dict[str, str], remarks: Remarks
) -> None:
    if not lines["*"]:
        return
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    groups = DisjointSet()
    for _, name, listed in lines["*"]:
        if not _COREFERENCE.match(name):
            draft.lose(remarks, "Skipped {} other than coreference", "equivalence")
            continue
        members = [triggers.get(key, key) for key in listed.split()]
        for member in members:
            groups.add(member)
            groups.merge(members[0], member)
    draft.entities = {member: groups[member] for member in groups}
