"""The most that kegi takes of each thing. docs/operations.md lists them."""

from dataclasses import dataclass

from graph_schema.plain.errors import KgError


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str
    advice: str

    def check(self, amount: int, what: str) -> None:
        if amount > self.most:
            raise self.refusal(what)

    def refusal(self, what: str) -> KgError:
        return KgError(f"{what} is over the limit of {self.most:,} {self.unit}; {self.advice}.")


TEXT = Limit(2_000_000, "characters", "split it into several documents")
ID = Limit(500, "characters", "choose a shorter one")
COLUMNS = Limit(2_000, "columns", "leave out those that you do not need")

CALL_TEXTS = Limit(10_000, "texts", "send fewer at a time")
CALL_CHARACTERS = Limit(4_000_000, "characters", "send less at a time")
OPINION_CHARACTERS = Limit(100_000, "characters", "send less at a time")  # for APOC's time-out
MESSAGE = Limit(256_000_000, "bytes", "send less at a time")

FILE = Limit(1_000_000_000, "bytes unpacked", "split it")
WORD_MARKUP = Limit(200_000_000, "bytes of XML", "split it")
CELLS = Limit(100_000_000, "cells", "split it, or delete any stray cell far from the table")
PAGES = Limit(2_000, "pages", "split it")
MODEL = Limit(8_000_000_000, "bytes unpacked", "use a smaller encoder")

ONTOLOGY_TEXT = Limit(50_000_000, "characters", "load only the part that you need")
CLASSES = Limit(50_000, "classes and relation types", ONTOLOGY_TEXT.advice)
TERMS = Limit(500_000, "terms and known facts", ONTOLOGY_TEXT.advice)
ANCESTORS = Limit(300, "classes above one", "flatten its hierarchy")
NESTING = Limit(50, "levels of nesting", "check its brackets and indentation")
YAML_VALUES = Limit(2_000_000, "values", ONTOLOGY_TEXT.advice)
