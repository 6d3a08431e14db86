"""A name as tokens, in which case, width, punctuation and plurals make no difference."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from graph_schema.plain.names import normalise

Tokens = tuple[str, ...]

_TOKEN = regex.compile(
    r"""(?V1) \p{Han}
    | (?<![[\p{L}\p{N}]--\p{Han}]) (?: \p{Ll}/\p{Ll}(?!\p{L}) | [-+]\d+(?:\.\d+)?(?=\ ?v) )
    | ^[-+]?\d+(?:\.\d+)?(?![.\d]) | \d+(?:[./]\d+)*
    | [[\p{L}\p{M}]--\p{Han}]+(?:'t\b)? | (?<=\p{L})[-+]$ | \+ """,
    regex.VERBOSE,
)
_HAN = regex.compile(r"\p{Han}")
_NOT_PLURAL = ("ss", "us", "is", "as", "ics", "ens", "series", "species")


@lru_cache(2**14)
def tokens(name: str) -> Tokens:
    plain = normalise(name).replace("−", "-").replace("’", "'")
    return tuple(map(singular, _TOKEN.findall(plain)))


def singular(word: str) -> str:
    """An English word without its regular plural ending."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(_NOT_PLURAL):
        return word
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses")) else word[:-1]


def squashed(parts: Sequence[str]) -> str:
    """What terms are looked up by. `gear box` is `gearbox`, but `1-11` is not `11-1`."""
    plain = (
        part.replace("'", "").replace("/", "") if part[0].isalpha() else f"{part};"
        for part in parts
    )
    return "".join(plain)


def is_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def spelt(parts: Sequence[str], tag: bool = False) -> str:
    """The one way to write these tokens: `bucket cylinder`, `门线束`, or as a tag `P-101A`."""
    name = parts[0]
    for before, part in zip(parts, parts[1:], strict=False):  # noqa: RUF007
        close = is_chinese(before[-1] + part[0]) or part in ("+", "-")
        close = close or (before[-1].isdigit() and len(part) == 1 and part.isalpha())
        name += ("" if close else "-" if tag else " ") + part
    return name.upper() if tag else name
