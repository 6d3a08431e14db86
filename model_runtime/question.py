"""A question's words, and the entities that it names."""

from dataclasses import dataclass

import regex

from graph_schema.plain.entity import Entity
from graph_schema.plain.names import normalise
from graph_schema.plain.reading import AFFIRMED, Reading
from model_runtime.identity.naming import Namer
from model_runtime.kinds import ACTION, FAULT, ITEM, OTHER
from model_runtime.segmentation import is_chinese_text, words

LONGEST = 2000  # characters of a question
_CLAUSES = 800  # Lucene refuses a query with more than 1,024
_WORD = regex.compile(r"[\p{L}\p{N}]+(?:['.][\p{L}\p{N}]+)*")


def lucene(text: str, every: bool = False) -> str:
    """A query for any of the text's words, or for `every` one. None of it is read as syntax."""
    words = " ".join(dict.fromkeys(_WORD.findall(normalise(text))))[:_CLAUSES].split()
    return " ".join("+" * every + word for word in words)


def is_account(text: str) -> bool:
    """Whether it has more than 15 words. Two Chinese characters make about one."""
    return len(words(text)) > (30 if is_chinese_text(text) else 15)


@dataclass(frozen=True)
class Question:
    reading: Reading
    namer: Namer

    def mentioned(self, *roles: str) -> list[Entity]:
        """A fault or an action is given without its item."""
        return [
            Entity(e.kind_key, e.kind_name, e.class_name)
            if m.role in (FAULT, ACTION) and e.kind_key
            else e
            for m in self.reading.mentions
            if (e := m.referent) and m.role in roles and m.factuality == AFFIRMED
        ]

    @property
    def items(self) -> list[Entity]:
        """What it is about: in "pump seal leaking", the seal."""
        about = [m.referent for m in self.reading.mentions if m.about and m.referent]
        return about or self.mentioned(ITEM, OTHER)

    def named(self, text: str, *roles: str) -> list[Entity]:
        """What the whole of `text` is called in each class. A name alone shows no class."""
        classes = [name for name, role in self.namer.kinds.items() if role in roles]
        return [self.namer.entity(text.strip(), name) for name in classes if text.strip()]
