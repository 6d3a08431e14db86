"""Factuality from the cue words around a mention, and the repairs that did not help.

A mention is its start, end and kind: "fault", "action", "item", or "" where that is not known.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product

import regex

from graph_schema.plain.reading import AFFIRMED
from model_runtime.cues import phrases
from model_runtime.cues.scopes import SCOPES


def _compiled(cues: Mapping[str, Sequence[str]]) -> regex.Pattern[str]:
    """One pattern whose `lastgroup` is a cue's sort. It tries only the cues of a first letter."""
    rests: dict[str, list[str]] = defaultdict(list)
    for sort, patterns in cues.items():
        for pattern in patterns:
            rests[pattern[0]].append(f"{pattern[1:]}(?P<{sort}>)")
    latin, han = (
        "|".join(f"{k}(?:{'|'.join(v)})" for k, v in rests.items() if k.isascii() == is_latin)
        for is_latin in (True, False)
    )
    firsts = "".join(first for first in rests if not first.isascii())
    return regex.compile(rf"(?<![a-z\d])(?:{latin})(?![a-z])|(?=[{firsts}])(?:{han})")


_CUE = _compiled(phrases.CUES)
_FAILURE = _compiled({"failure": phrases.FAILURES})
_MISSING = regex.compile(rf"(?:\w+ )?(?:{phrases.SUPPLY})|{phrases.FUNCTION}")
_FAULT, _ACTION, _INSPECTION = map(
    regex.compile, (phrases.FAULT, phrases.ACTION, phrases.INSPECTION)
)
_MODIFIES = regex.compile(r" ?|的")
_LOCATES = regex.compile(r" (?:of|in|on|at|to|from) (?:the )?")
_DESPITE = regex.compile(r"[^,.;]{0,40}?\b(?:after|despite)\b[^,.;]{1,30}")

_HEDGES = {"possible", "possibly", "probable", "probably", "suspected", "maybe", "疑似", "可能"}


def cue_factualities(
    text: str, sentences: Sequence[int], mentions: Sequence[tuple[int, int, str]]
) -> list[str]:
    """The factuality of each mention. Mentions are sorted, and `sentences` are start offsets."""
    factualities = [AFFIRMED] * len(mentions)
    text = _lowered(text)
    if not mentions or not (first := _CUE.search(text)):
        return factualities
    # A model may take such a word for a name. It is still a cue.
    hedges = [text[start:end] in _HEDGES for start, end, _ in mentions]
    if any(hedges):
        others = [mention for mention, hedge in zip(mentions, hedges, strict=True) if not hedge]
        found = iter(cue_factualities(text, sentences, others))
        return ["suspected" if hedge else next(found) for hedge in hedges]
    letters = _letters(text, mentions)
    outline = _outline(text, mentions, letters)
    starts = [start for start, _, _ in mentions]
    by_sort: dict[str, list[range]] = defaultdict(list)
    for cue in _outside_mentions(_CUE, first, outline):
        by_sort[cue.lastgroup or ""].append(range(*cue.span()))
    for sort, cues in by_sort.items():
        # A scope stops at the next cue of its sort, so that no stretch is read again and again.
        befores = [0, *(cue.stop for cue in cues[:-1])]
        afters = [*(cue.start for cue in cues[1:]), len(text)]
        for scope, place in product(SCOPES.get(sort, ()), zip(befores, cues, afters, strict=True)):
            reach = scope.reach(outline, sentences, *place)
            for index in range(bisect_left(starts, reach.start), bisect_left(starts, reach.stop)):
                # A denial outranks a doubt: "a possible leak was ruled out".
                if letters[index] in scope.letters and factualities[index] != "negated":
                    factualities[index] = scope.factuality
    return factualities


def failed_fixes(
    text: str, sentences: Sequence[int], mentions: Sequence[tuple[int, int, str]]
) -> set[int]:
    """The indexes of the actions after which the fault remained. An inspection is never one."""
    text = _lowered(text)
    if not mentions or not (first := _FAILURE.search(text)):
        return set()
    letters = _letters(text, mentions)
    factualities = cue_factualities(text, sentences, mentions)
    repairs = [
        index
        for index, (start, end, _) in enumerate(mentions)
        if letters[index] == "A"
        and factualities[index] == AFFIRMED
        and not _INSPECTION.search(text[start:end])
    ]
    starts = [mentions[index][0] for index in repairs]
    places = [bisect_right(sentences, start) for start in starts]
    failed: set[int] = set()
    for cue in _outside_mentions(_FAILURE, first, _outline(text, mentions, letters)):
        place, at = bisect_right(sentences, cue.start()), bisect_left(starts, cue.start())
        if at < len(starts) and _DESPITE.fullmatch(text, cue.end(), starts[at]):
            failed.add(repairs[at])
        elif at and places[at - 1] >= place - 1:
            for earlier in range(at - 1, -1, -1):
                if places[earlier] != places[at - 1] or repairs[earlier] in failed:
                    break
                failed.add(repairs[earlier])
    return failed


def _lowered(text: str) -> str:
    # İ is the one letter whose lower case is longer, and it would shift the offsets.
    return text.replace("İ", "i").lower()


def _outside_mentions(
    pattern: regex.Pattern[str], first: regex.Match[str], outline: str
) -> Iterator[regex.Match[str]]:
    """The cues from `first` on, less those that are part of a mention's name."""
    cues = chain([first], pattern.finditer(first.string, first.end()))
    return (cue for cue in cues if outline.startswith(cue[0], cue.start()))


def _letters(text: str, mentions: Sequence[tuple[int, int, str]]) -> list[str]:
    """Each mention's letter in the outline."""
    names = [text[start:end] for start, end, _ in mentions]
    kinds = [
        kind or ("fault" if _FAULT.search(name) else "action" if _ACTION.search(name) else "")
        for name, (_, _, kind) in zip(names, mentions, strict=True)
    ]
    letters = []
    for index, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        if kind == "action":
            letters.append("A")
        elif kind == "item" or (not kind and _is_item(text, mentions, index)):
            letters.append("I")
        else:
            letters.append("S" if _MISSING.fullmatch(name) else "F")
    return letters


def _is_item(text: str, mentions: Sequence[tuple[int, int, str]], index: int) -> bool:
    """Whether a mention stands where "seal" does in seal damage, worn seal or leak at seal."""
    start, end, _ = mentions[index]
    if index + 1 < len(mentions) and _MODIFIES.fullmatch(text, end, mentions[index + 1][0]):
        return True
    if not index:
        return False
    last_start, last_end, _ = mentions[index - 1]
    if _LOCATES.fullmatch(text, last_end, start):
        return True
    last = text[last_start:last_end]
    return bool(
        _MODIFIES.fullmatch(text, last_end, start) and (_FAULT.search(last) or _ACTION.search(last))
    )


def _outline(text: str, mentions: Sequence[tuple[int, int, str]], letters: Sequence[str]) -> str:
    pieces, done = [], 0
    for (start, end, _), letter in zip(mentions, letters, strict=True):
        if end > done:
            pieces += [text[done:start], letter * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]
