"""Errors that users read: each says what was wrong, where, and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches


class KgError(Exception):
    """Bad input, or a request that cannot be met as things stand."""


class NotReadyError(KgError):
    """The request is fine, but a step must come first, such as training a model."""


class UnavailableError(KgError):
    """A server did not answer."""


class BusyError(KgError):
    """Too much work waits already. The same request may succeed later."""


def quoted(names: Iterable[str], most: int = 12) -> str:
    """The names as a phrase: `"a", "b" and "c"`."""
    parts = [f'"{name}"' for name in names]
    if len(parts) > most:
        parts[most:] = [f"{len(parts) - most} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def near_match(name: str, known: Iterable[str]) -> str:
    """` (did you mean "x"?)` if one of `known` is close to `name`, else nothing."""
    folded = {candidate.casefold(): candidate for candidate in known}
    close = get_close_matches(name.casefold(), folded, n=1)
    return f' (did you mean "{folded[close[0]]}"?)' if close else ""


def counted(number: int, noun: str) -> str:
    """`1 document`, `5,485 documents`, `2 classes`."""
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"
