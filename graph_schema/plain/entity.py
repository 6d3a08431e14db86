"""What mentions refer to, and users' rulings on which names are the same."""

from dataclasses import asdict, dataclass
from typing import Any

from graph_schema.plain.names import entity_key


@dataclass(frozen=True, slots=True)
class Entity:
    """`left final drive` is a `kind` of `final drive`. A kind has no kind, and shares the class."""

    key: str
    name: str
    class_name: str
    kind_key: str = ""
    kind_name: str = ""

    @classmethod
    def named(cls, class_name: str, name: str) -> "Entity":
        return cls(entity_key(class_name, name), name, class_name)

    def narrowed(self, key: str, name: str) -> "Entity":
        """A narrower entity, which is a kind of this one, or of this one's kind."""
        kind = (self.kind_key, self.kind_name) if self.kind_key else (self.key, self.name)
        return Entity(key, name, self.class_name, *kind)


@dataclass(frozen=True, slots=True)
class Ruling:
    """A merge of the entity with the key `subject` into `target`, or a split of a spelling.

    A split sends mentions that are spelt as `subject` to an entity of their own, `target`.
    """

    action: str
    subject: str
    target: Entity

    def to_json(self) -> dict[str, Any]:
        return {"action": self.action, "subject": self.subject, **asdict(self.target)}

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> "Ruling":
        return cls(row["action"], row["subject"], Entity(*(row[n] for n in Entity.__slots__)))
