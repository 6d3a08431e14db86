"""Words and sentences of English and Chinese text, by their offsets."""

import regex

# A word is a run of letters and digits, one Han character, or one other visible sign.
_WORD = regex.compile(r"(?V1)[[\p{L}\p{N}\p{M}]--\p{Han}]{1,64}|[^\s\p{C}]")
_HAN = regex.compile(r"\p{Han}")
_LATIN_WORD = regex.compile(r"\p{Latin}+")

# Work orders are full of abbreviations with a dot, and letter case tells nothing in them.
_ABBREVIATIONS = (
    "no|nos|approx|assy|aux|brg|comp|cyl|dia|elec|eng|fig|gen|hyd|inc|insp|lh|max|mech|min|"
    "mr|mtr|pos|press|qty|ref|repl|rh|temp|trans|vlv|vs"
)
_SENTENCE_END = regex.compile(
    rf"""(?:[。！？]++[”’」』）]*+
         | (?: [!?]++ | (?<!\b(?:{_ABBREVIATIONS}|[a-z]\.[a-z])|\.)\.++ ) ["'”’)]*+ (?=\s|\p{{Han}})
         | \n(?![ \t]*+(?-i:\p{{Ll}}))  # a line that goes on in lower case was only wrapped
        )\s*+""",
    regex.IGNORECASE | regex.VERBOSE,
)


def words(text: str) -> list[tuple[int, int]]:
    """The start and end of each word. A mention starts and ends on these."""
    return [match.span() for match in _WORD.finditer(text)]


def sentence_starts(text: str) -> list[int]:
    """The offset at which each sentence starts; the first is 0."""
    first = len(text) - len(text.lstrip())
    ends = (match.end() for match in _SENTENCE_END.finditer(text, first))
    return [0, *(end for end in ends if end < len(text))]


def is_chinese_text(text: str) -> bool:
    """Whether Han characters are a good share of them and Latin words together."""
    han = len(_HAN.findall(text))
    return han / max(1, han + len(_LATIN_WORD.findall(text))) > 0.3
