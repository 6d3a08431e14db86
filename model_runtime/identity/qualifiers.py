"""What tells one item from others of its kind: a position, a number or a voltage."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex

from model_runtime.identity.spelling import is_chinese

_SIDE = r"(?:[ -]?hand)?(?:[ -]?side)?"
# In the order that a name gives them: how each is typed in English, and written in Chinese.
_POSITIONS = {
    "left": (rf"left{_SIDE}|l[/.\\ ]?h(?:[/.]?s|[ ]?side|[fr])?|l/?[fr]", "左"),
    "right": (rf"right{_SIDE}|r[/.\\ ]?h(?:[/.]?s|[ ]?side|[fr])?|r/[fr]|rr", "右"),
    "front": (r"front|frt|fwd|[lr]/?hf|l/?f|r/f", "前"),
    "rear": (r"rear|aft|[lr]/?hr|[lr]/?r", "后"),
    "upper": (r"upper|top", "上"),
    "lower": (r"lower|bottom|btm", "下"),
    "inner": (r"inner|inboard", "内"),
    "outer": (r"outer|outboard", "外"),
    "middle": (r"middle", "中间"),
    "non-drive end": (r"non[ -]?drive[ -]end|nde|n\.d\.e", "非驱动端"),
    "drive end": (r"drive[ -]end|de(?!-)|d\.e", "驱动端"),
}
_OPPOSITES = [{"left", "right"}, {"front", "rear"}, {"upper", "lower"}, {"inner", "outer"}]
_FLAGS = regex.IGNORECASE
_WHICH = {name: regex.compile(typed, _FLAGS) for name, (typed, _) in _POSITIONS.items()}
_CHINESE = {written: name for name, (_, written) in _POSITIONS.items()}

_POSITION = "|".join(typed for typed, _ in _POSITIONS.values())
_COUNTED = r"(?:(?:no|nr|number|pos|position)\.? ?|# ?)+(?P<number>\d+[a-z]?)|(?P<number>\d+)#"
_ONE = (
    rf"(?:(?<![a-z\d/])(?:(?P<position>{_POSITION})|{_COUNTED}"
    r"|(?P<rating>[-+]\d+(?:\.\d+)? ?v)(?:dc)?)"
    r"(?![a-z\d]|[-.]\d)\.?|(?P<number>\d+|[一二三四五六七八九十])号)"
)
_ZH_POSITION = rf"(?P<chinese>{'|'.join(_CHINESE)})[侧边部]?"
_ANYWHERE = regex.compile(_ONE, _FLAGS)
_BEFORE = regex.compile(rf"(?:{_ONE}[ /-]*|(?=[左右])(?:{_ZH_POSITION})+的?)+$", _FLAGS)
_UNITS = "x|times|off|of|hr|hour|min|day|week|month|year"
_UNITS += "|mm|cm|m|in|inch|ft|feet|psi|bar|kw|v|l|deg|am|pm"
_BARE = rf"(?P<number>\d{{1,3}}[a-d]?|(?-i:[A-D]))(?![\w/&'\"%°]|[-.:,]\w| (?:{_UNITS})s?\b)"
_AFTER = regex.compile(
    rf"(?: ?{_BARE}|[ ,(-]*(?:(?:on|at) (?:the )?)?{_ONE}|\((?:{_ZH_POSITION})+)+\)?", _FLAGS
)
# "L/H and R/H tracks" are neither's alone, and "was left open" is no position.
_UNSURE = regex.compile(rf"(?:{_ONE} ?(?:and|or|&|\+)|\b(?:was|were|been|be|is|had|to)) *$", _FLAGS)
_LEADING = regex.compile(_ZH_POSITION)
_TRAILING = regex.compile(
    r"(?<=\p{L}{3})(?: ?(?P<number>\d{1,3}[a-z]?)| (?P<number>[a-d]))$", _FLAGS
)
_REACH = 48


@dataclass(frozen=True, slots=True)
class Qualifiers:
    positions: frozenset[str] = frozenset()
    number: str = ""
    rating: str = ""

    def __bool__(self) -> bool:
        return bool(self.positions or self.number or self.rating)

    def __or__(self, other: "Qualifiers") -> "Qualifiers":
        both = self.positions | other.positions
        return Qualifiers(both, self.number or other.number, self.rating or other.rating)

    def on(self, name: str) -> str:
        """The name with these, always in one order: `left front tyre 2`, `2号左前门`."""
        held = self.positions.difference(*(p for p in _OPPOSITES if p <= self.positions))
        positions = [position for position in _POSITIONS if position in held]
        if is_chinese(name):
            written = "".join(_POSITIONS[position][1] for position in positions)
            return f"{self.number and self.number + '号'}{written}{self.rating}{name}"
        return " ".join(filter(None, [*positions, self.rating, name, self.number]))


def _qualifiers(found: "regex.Match[str]") -> Qualifiers:
    parts = found.capturesdict()
    positions = {_CHINESE[written] for written in parts.get("chinese", ())}
    for typed in parts.get("position", ()):
        positions.update(name for name, pattern in _WHICH.items() if pattern.fullmatch(typed))
    numbers = [
        str("一二三四五六七八九十".find(n) + 1 or n).upper() for n in parts.get("number", ())
    ]
    rating = "".join(parts.get("rating", ())).replace(" ", "").upper()
    return Qualifiers(frozenset(positions), "-".join(n.lstrip("0") or "0" for n in numbers), rating)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def peel(name: str) -> list[tuple[str, Qualifiers]]:
    """The name with more and more of its qualifiers taken out. The first has none taken out."""
    name, taken = _plain(name).strip(), Qualifiers()
    stages = [(name, taken)]
    while found := _ANYWHERE.search(name) or _LEADING.match(name) or _TRAILING.search(name):
        name = f"{name[: found.start()]} {name[found.end() :]}".strip(" -,/()")
        if not regex.search(r"\p{L}", name):
            break
        taken |= _qualifiers(found)
        stages.append((name, taken))
    return stages


@lru_cache(2**14)
def before(gap: str, follows_item: bool) -> Qualifiers:
    """Those at the end of the text that leads up to an item, unless the last item has them."""
    gap = _plain(gap[-_REACH:])
    if follows_item and after(gap, item_next=True):
        gap = _AFTER.sub("", gap, count=1)
    found = _BEFORE.search(gap)
    return (
        _qualifiers(found) if found and not _UNSURE.search(gap[: found.start()]) else Qualifiers()
    )


@lru_cache(2**14)
def after(gap: str, item_next: bool) -> Qualifiers:
    """Those in the text that follows an item, unless they could belong to something else."""
    gap = _plain(gap[:_REACH])
    found = _AFTER.match(gap)
    if not found:
        return Qualifiers()
    rest = gap[found.end() :]
    ends = regex.match(r" *(?:[,;:.!()\n。]|- |(?:is|was|has|had|not)\b)", rest, _FLAGS)
    # A number follows its item, as in "pump 1 seal", where a position leads the next one.
    numbered = found.captures("number") and not found.captures("position") and gap[0] == " "
    alone = not rest.strip(" -/") and (numbered or not item_next)
    # The letter of "pump A" may be an article, so it needs the gap to itself.
    counted = numbered and found["number"] != "A"
    return _qualifiers(found) if ends or alone or counted else Qualifiers()
