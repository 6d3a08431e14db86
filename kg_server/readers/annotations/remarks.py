"""Where the reading has got to, and what it skipped or changed on the way."""

from collections import Counter

from graph_schema.plain.errors import counted


class Remarks:
    """Readers keep `where` current, so that an error or a note can name the place."""

    def __init__(self) -> None:
        self.where = ""
        self._counts: Counter[tuple[str, str]] = Counter()
        self._first: dict[tuple[str, str], str] = {}

    def add(self, sentence: str, noun: str, number: int = 1) -> None:
        """Count under a reason, such as `Skipped {} that nobody labelled` for the noun `task`."""
        if number:
            self._counts[sentence, noun] += number
            self._first.setdefault((sentence, noun), self.where)

    def notes(self) -> list[str]:
        return [
            f"{sentence.replace('{}', counted(number, noun), 1)} "
            f"({'first at ' if number > 1 else ''}{self._first[sentence, noun]})."
            for (sentence, noun), number in self._counts.items()
        ]
