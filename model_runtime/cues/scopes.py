"""How far each sort of cue reaches, as patterns over the outline of a text.

In an outline the text is in lower case, and each mention is overwritten with a capital: F for a
fault, A for an action, I for an item, and S for a fault that names only the missing supply or
function. "No oil leak or cracks" is "no III FFFF or FFFFFF". Every repeat but that of a list's
members is bounded, which keeps the time linear.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from model_runtime.cues import phrases

_BULLET = regex.compile(phrases.BULLET)
_ONLY_BULLET = regex.compile(rf"(?r)(?<![^\s:：;；,，]){phrases.BULLET}\s*")
_GOES_ON = regex.compile(phrases.LIST_GOES_ON)
_LIST_END = regex.compile(phrases.LIST_END)
_COLUMN = regex.compile(r"[^\n:：]{0,40}[:：] *\r?\n(?:[^\n:：.。]{1,60}(?:\n|$))+")


@dataclass(frozen=True)
class Scope:
    """The mentions with one of `letters` that `pattern` covers take `factuality`.

    With no pattern, the scope is a list, which can go on over sentences.
    """

    factuality: str
    letters: str
    pattern: regex.Pattern[str] | None = None

    def reach(
        self, outline: str, sentences: Sequence[int], before: int, cue: range, after: int
    ) -> range:
        """The offsets that a cue governs, between `before` and `after`."""
        following = bisect_right(sentences, cue.start)
        if self.pattern is None:
            head = _LIST_HEAD.match(outline, cue.stop, after)
            end = _list_end(outline, sentences, following, cue.stop, after)
            return range(head.end() if head else cue.stop, end)
        if self.pattern.flags & regex.REVERSE:
            start = max(before, sentences[following - 1] if following else 0)
            found = self.pattern.match(outline, start, cue.start)
        else:
            end = min(after, sentences[following]) if following < len(sentences) else after
            found = self.pattern.match(outline, cue.stop, max(end, cue.stop))
        return range(*found.span()) if found else range(0)


def _list_end(outline: str, sentences: Sequence[int], following: int, start: int, end: int) -> int:
    column = _COLUMN.match(outline, start, end)
    for index in range(following, len(sentences)):
        if (at := sentences[index]) >= end:
            break
        if not (
            (column and at < column.end())
            or _BULLET.match(outline, at)
            or _GOES_ON.match(outline, at)
            or _ONLY_BULLET.match(outline, start, at)  # "1. " counts as a sentence's end
        ):
            end = at
            break
    stop = _LIST_END.search(outline, start, end)
    return stop.start() if stop else end


def _words(most: int, stop: str = "(?!)") -> str:
    """Up to `most` words of one clause, as few as will do, with no fault among them."""
    word = r"(?:[a-z\d'’/.#-]{1,30}+(?<!(?<![a-z\d])-)|I++|A++|\p{Han})"
    return rf"(?:\s{{0,3}}(?!{phrases.CLAUSE_END}|{stop}){word}){{0,{most}}}?\s{{0,3}}"


_PLACE = r"\b(?:at|on|in|to|from|with|for|by|during|and)\b"
_VERB = r"\b(?:is|are|was|were|has|have|had)\b|A"
_OR = r"(?:,? ?\b(?:and/or|n?or)\b|[/、]|或者?)"
_AND = r"(?:,? ?(?:\band\b|&)|以?及|[和与])"
_SPACE = r"\s{0,3}"
_WHERE = rf"(?: (?:of|in|on|at|to|from)\b{_words(4, _VERB)})?"
_BE = (
    r"(?:\s{0,3}(?:\b(?:is|are|was|were|be|been|being|has|have|had|did|now|also|yet|\w+ly)\b|"
    r"现象|问题|情况|症状|[已经均都也即便就随之完全彻底基本])){0,5}\s{0,3}"
)
# A comma joins only the members of a list that "or" or "and" closes.
_COMMA = (
    r", ?(?=(?:(?:I++ |[a-z]++ )?F++, ?){0,8}(?:F++,? and F|(?:I++ |[a-z]++ )?F++,? n?or\b))"
    r"(?:I++ |[a-z]++ )?"
)
_DENIED = rf"F++(?:(?: ?|{_COMMA}|{_WHERE}{_OR}{_words(4, _VERB)}|{_AND} ?(?:I++)?)F++)*"
_DOUBTED = rf"[FS]++(?:(?: ?|{_COMMA}|{_words(5, _VERB)}(?:{_OR}|{_AND}){_words(6, _VERB)})[FS]++)*"
_WORK = rf"A++(?:(?:{_words(6, _VERB)}(?:{_OR}|{_AND}|并|后|,(?= A)){_words(6, _VERB)})?A++)*"
# Backwards, the cue comes after the subject: "cracks or leaks at the seal were ruled out".
_SUBJECT = rf"(?:F+(?:{_OR}|{_AND}| )(?<!, and) ?(?:I+ ?)?){{0,8}}F+(?: ?I+)?{_WHERE}"
_FILLER = r"(?:明显|任何|其[他它]|[有再被曾见是会]|存在|进行|及时|受到?|出现){0,3}"
# In "the likely cause of the leak is wear", the leak is real.
_EFFECT = r" (?:of|for) [^,.;:]{1,60}?(?: (?:is|are|was|were|includes?)\b|:)"
_CAUSE = (
    rf"(?: (?:cause|source|reason)(?:{_EFFECT}\K|(?! of| for))|(?! (?:cause|source|reason)\b))"
    r"[:：]?(?: ?(?:be |have been )?(?:due to|because of|caused by)|是?(?:由于|因为?))?"
)
_LIST_HEAD = regex.compile(_EFFECT)


def _after(factuality: str, letters: str, pattern: str) -> Scope:
    return Scope(factuality, letters, regex.compile(pattern))


def _before(factuality: str, letters: str, pattern: str) -> Scope:
    return Scope(factuality, letters, regex.compile(pattern, regex.REVERSE))


_DENIED_WORK = rf"{_SPACE}(?:I++ ?|parts |further |need (?:to|for) )?{_BE}{_WORK}"
_DOUBTED_SUBJECT = _before("suspected", "F", rf"{_SUBJECT}{_BE}(?:thought |considered )?")
_PLANNED_AFTER = _after("planned", "A", _words(8, "and ") + _WORK)
_PLANNED_BEFORE = _before("planned", "A", rf"(?:A+(?: and| &) )?A+{_words(7, 'and ')}")
SCOPES = {
    "deny": [_after("negated", "FA", rf"{_words(6, _PLACE + '|A')}{_DENIED}|{_DENIED_WORK}")],
    "not": [
        _after("negated", "FA", rf"{_BE}(?:to be )?{_FILLER}(?:(?:I++(?=F))?{_DENIED}|{_WORK})")
    ],
    "omitted": [_after("negated", "A", _BE + _WORK)],
    "absent": [_before("negated", "F", rf"{_SUBJECT}{_BE}(?:[:：] ?)?")],
    "none": [_before("negated", "F", rf"{_SUBJECT} ?[:,-]? ?")],
    "undone": [_before("negated", "A", rf"A+(?: I+)?{_WHERE}{_BE}")],
    "doubt": [_after("suspected", "FS", rf"{_CAUSE}{_words(10)}{_DOUBTED}")],
    "doubted": [_DOUBTED_SUBJECT],
    "still_open": [_DOUBTED_SUBJECT],
    "causes": [Scope("suspected", "FS")],
    "plan": [_PLANNED_AFTER],
    "later": [_PLANNED_BEFORE],
    "booked": [_PLANNED_AFTER, _PLANNED_BEFORE],
    "advice": [Scope("planned", "A")],
}
