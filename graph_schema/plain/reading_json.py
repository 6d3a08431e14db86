"""The one JSON form of examples and extraction results, for files, the wire and queries."""

import re
from bisect import bisect
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, TypeVar

from graph_schema.plain import limits
from graph_schema.plain.entity import Entity
from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.names import check_name
from graph_schema.plain.reading import AFFIRMED, FACTUALITIES, Mention, Reading, Statement

Json = dict[str, Any]
T = TypeVar("T")

_REFERENT = ("entity", "entityName", "entityClass", "kind", "kindName")
_ENTITY_FIELDS = attrgetter(*Entity.__slots__)
_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
}


def result_to_json(reading: Reading) -> Json:
    """A model's reading. This is also the row that the write query takes."""
    page_ends = [found.start() for found in re.finditer("\f", reading.text)]
    return {
        "id": reading.id,
        "text": reading.text,
        "sentences": list(reading.sentences),
        **({"revision": reading.revision} if reading.revision else {}),
        "mentions": [
            {
                "start": m.start,
                "end": m.end,
                "class": m.class_name,
                "name": reading.name(m),
                "confidence": m.confidence,
                "factuality": m.factuality,
                "sentence": m.sentence,
                "entity": m.entity,
                "about": m.about,
                "role": m.role,
                **_referent_to_json(m.referent),
                **({"page": bisect(page_ends, m.start) + 1} if page_ends else {}),
            }
            for m in reading.mentions
        ],
        "statements": [
            {
                "head": s.head,
                "tail": s.tail,
                "type": s.type,
                "confidence": s.confidence,
                "factuality": s.factuality,
                "inferred": s.inferred,
                **({"reviewed": True} if s.reviewed else {}),
            }
            for s in reading.statements
        ],
    }


def _referent_to_json(entity: Entity | None) -> Json:
    return dict(zip(_REFERENT, _ENTITY_FIELDS(entity), strict=True)) if entity else {}


def example_to_json(example: Reading) -> Json:
    """A labelled text, without the keys that have their default."""

    def marks(label: Mention | Statement) -> Json:
        factuality = {} if label.factuality == AFFIRMED else {"factuality": label.factuality}
        return factuality | ({"rejected": True} if label.rejected else {})

    return {
        **({"id": example.id} if example.id else {}),
        "text": example.text,
        "mentions": [
            {"start": m.start, "end": m.end, "class": m.class_name, **marks(m)}
            | ({} if m.entity is None else {"entity": m.entity})
            for m in example.mentions
        ],
        "statements": [
            {"head": s.head, "tail": s.tail, "type": s.type, **marks(s)}
            | ({"level": "entity"} if s.entity_level else {})
            for s in example.statements
        ],
        **({} if example.complete else {"complete": False}),
    }


def reading_from_json(row: object) -> Reading:
    """An example or a result, checked. The error says which part is wrong."""
    fields = Fields(row, "The example")
    text = fields.get("text", str)
    limits.TEXT.check(len(text), "A text")
    if "mentions" not in fields.values:
        raise KgError('The example has no "mentions"; write [] if its text mentions nothing.')
    mentions = tuple(
        _mention(Fields(item, f"Mention {index}"), text)
        for index, item in enumerate(fields.get("mentions", list, []))
    )
    statements = tuple(
        _statement(Fields(item, f"Statement {index}"), len(mentions))
        for index, item in enumerate(fields.get("statements", list, []))
    )
    return Reading(
        text,
        mentions,
        statements,
        id=fields.key("id") or "",
        complete=fields.get("complete", bool, True),
        sentences=tuple(fields.get("sentences", list, [])),
    )


class Fields:
    """Typed access to one JSON object."""

    def __init__(self, values: object, what: str) -> None:
        if not isinstance(values, Mapping):
            raise KgError(f"{what} must be a JSON object.")
        self.values = values
        self.what = what

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(name)
        if value is None:
            if default is None:
                raise KgError(f'{self.what} has no "{name}".')
            return default
        if kind is float and type(value) is int:
            value = float(value)
        if type(value) is not kind:
            raise KgError(f'{self.what} has {value!r:.60} for "{name}"; give {_KINDS[kind]}.')
        return value

    def key(self, name: str) -> str | None:
        value = self.values.get(name)
        return None if value in (None, "") else str(value)

    def choice(self, name: str, choices: tuple[str, ...]) -> str:
        value = self.get(name, str, "") or choices[0]
        if value not in choices:
            raise KgError(
                f'{self.what} has "{value}" for "{name}"; the choices are {quoted(choices)}.'
            )
        return value


def _mention(fields: Fields, text: str) -> Mention:
    start, end = fields.get("start", int), fields.get("end", int)
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise KgError(
            f"{fields.what} runs from {start} to {end}, which marks nothing in a text of "
            f"{len(text)} characters; count code points from 0, with the end exclusive."
        )
    named = fields.get("entityName", str, "")
    return Mention(
        start,
        end,
        check_name(fields.get("class", str), "class"),
        entity=fields.key("entity"),
        factuality=fields.choice("factuality", FACTUALITIES),
        rejected=fields.get("rejected", bool, False),
        confidence=fields.get("confidence", float, 1.0),
        sentence=fields.get("sentence", int, 0),
        referent=Entity(*(fields.get(key, str, "") for key in _REFERENT)) if named else None,
        about=fields.get("about", bool, False),
        role=fields.get("role", str, ""),
    )


def _statement(fields: Fields, mentions: int) -> Statement:
    head, tail = fields.get("head", int), fields.get("tail", int)
    if not (0 <= head < mentions and 0 <= tail < mentions) or head == tail:
        raise KgError(
            f"{fields.what} joins mentions {head} and {tail}; name two different ones of the "
            f"{mentions} in the example, counted from 0."
        )
    return Statement(
        head,
        tail,
        check_name(fields.get("type", str), "relation type"),
        factuality=fields.choice("factuality", FACTUALITIES),
        rejected=fields.get("rejected", bool, False),
        entity_level=fields.choice("level", ("mention", "entity")) == "entity",
        confidence=fields.get("confidence", float, 1.0),
        inferred=fields.get("inferred", bool, False),
    )
