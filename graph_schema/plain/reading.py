"""What a text says: its mentions and statements, from a model or from labels."""

from dataclasses import dataclass

from graph_schema.plain.entity import Entity

AFFIRMED = "affirmed"
FACTUALITIES = (AFFIRMED, "negated", "suspected", "planned")


@dataclass(frozen=True, slots=True)
class Mention:
    """A span in code points, end exclusive. Mentions with equal `entity` corefer."""

    start: int
    end: int
    class_name: str
    entity: str | None = None
    factuality: str = AFFIRMED
    rejected: bool = False
    confidence: float = 1.0
    sentence: int = 0
    referent: Entity | None = None  # in a result: the entity, whose key is `entity`
    about: bool = False  # in a result: the document concerns this item
    role: str = ""  # in a result: "item", "fault", "action" or "other", if its class is one

    def resolved(self, referent: Entity, about: bool, role: str) -> "Mention":
        """As `replace` would give it, without its search through the fields."""
        read = self.factuality, self.rejected, self.confidence, self.sentence
        named = self.start, self.end, self.class_name, referent.key
        return Mention(*named, *read, referent, about, role)


@dataclass(frozen=True, slots=True)
class Statement:
    """A relation between two mentions, which `head` and `tail` index.

    With `entity_level`, it holds between their entities, through any of their mentions.
    """

    head: int
    tail: int
    type: str
    factuality: str = AFFIRMED
    rejected: bool = False
    entity_level: bool = False
    confidence: float = 1.0
    inferred: bool = False
    reviewed: bool = False  # a user accepted it


@dataclass(frozen=True, slots=True)
class Reading:
    """A text with its mentions and statements. An example is a reading that someone labelled.

    If it is not `complete`, what it leaves unmarked is unknown. `sentences` holds the offset
    at which each sentence starts, where a model has read the text.
    """

    text: str
    mentions: tuple[Mention, ...] = ()
    statements: tuple[Statement, ...] = ()
    id: str = ""
    complete: bool = True
    sentences: tuple[int, ...] = ()
    revision: int = 0  # counts the changes of its document's verdicts that it follows

    def name(self, mention: Mention) -> str:
        """The mention's slice of the text."""
        return self.text[mention.start : mention.end]
