"""A reading's mentions given their entities, and the items that it is about."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import regex

from graph_schema.plain.entity import Entity
from graph_schema.plain.reading import AFFIRMED, Mention, Reading, Statement
from model_runtime.identity import qualifiers
from model_runtime.identity.naming import Namer
from model_runtime.identity.spelling import is_chinese
from model_runtime.kinds import ITEM, with_roles

_MOST_OWNERS = 8
_TAG_START = regex.compile(r"(?r)(?<![A-Za-z\d])(?:[A-Za-z]{1,3}[-_]|\d+[-_])+$")
_TAG_END = regex.compile(r"(?:[-_](?:\d+[A-Za-z]?|[A-Za-z])(?![A-Za-z\d/]))+")

Links = list[tuple[str, int, int, Statement]]
Owners = dict[int, dict[Entity, str]]  # by mention: each owner, with the role that ties it


def resolve(reading: Reading, namer: Namer, roles: Mapping[str, str]) -> Reading:
    """A fault or an action belongs to its item. One of two items becomes a mention for each."""
    entities = [_entity(reading, index, namer) for index in range(len(reading.mentions))]
    links = list(with_roles(reading.statements, roles))
    owners = _owners(reading, links, entities, namer)
    about = _about(reading, links, entities, namer)

    mentions: list[Mention] = []
    copies: list[list[tuple[int, Entity | None]]] = []
    for index, (mention, entity) in enumerate(zip(reading.mentions, entities, strict=True)):
        owned: list[tuple[Entity | None, Entity]] = [
            (o, _owned(entity, o, role, namer)) for o, role in owners.get(index, {}).items()
        ]
        role = namer.kinds.get(mention.class_name, "")
        copies.append([])
        for owner, referent in owned[:_MOST_OWNERS] or [(None, entity)]:
            copies[-1].append((len(mentions), owner))
            mentions.append(mention.resolved(referent, index in about, role))

    # A tie to an item that does not own the fault would make a fact of another item's.
    astray = {
        s
        for role, head, tail, s in links
        if (role == "hasFault" and entities[head] not in owners[tail])
        or (role == "actsOn" and entities[tail] not in owners[head])
    }
    statements = []
    for s in reading.statements:
        if astray and s in astray:
            continue
        if len(mentions) == len(reading.mentions):
            statements.append(s)
            continue
        pairs = list(product(copies[s.head], copies[s.tail]))
        # "Pump and motor overheating" gives the pump no share in the motor's fault or its fix.
        matched = [
            (one, other)
            for one, other in pairs
            if (one[1] or entities[s.head]) == (other[1] or entities[s.tail])
        ]
        statements += [replace(s, head=one[0], tail=other[0]) for one, other in matched or pairs]
    return replace(reading, mentions=tuple(mentions), statements=tuple(statements))


def _entity(reading: Reading, index: int, namer: Namer) -> Entity:
    text, mention = reading.text, reading.mentions[index]
    name, start, end = reading.name(mention), mention.start, mention.end
    if namer.kinds.get(mention.class_name) != ITEM:
        return namer.entity(name, mention.class_name)
    if any(map(str.isdigit, name)) or len(name) < 4:
        # Half of P-1-11 would merge with half of P-11-1, and 5V of +5V with that of -5V.
        lead = name[0].isdigit() and _TAG_START.search(text, max(0, start - 20), start)
        sign = name[0].isdigit() and text[max(0, start - 2) : start].lstrip() in ("+", "-", "−")
        start = lead.start() if lead else start - 1 if sign else start
        end = rest.end() if (rest := _TAG_END.match(text, end, end + 20)) else end
    since, until, follows_item, item_next = 0, len(text), False, False
    for other in reading.mentions[max(0, index - 4) : index + 5]:
        is_item = namer.kinds.get(other.class_name) == ITEM
        if other.start >= mention.end:
            until, item_next = other.start, is_item
            break
        if since <= other.end <= mention.start:
            since, follows_item = other.end, is_item or (follows_item and other.end == since)
    around = qualifiers.before(text[max(since, start - 100) : start], follows_item)
    if behind := qualifiers.after(text[end : min(until, end + 100)], item_next):
        around |= behind
    return namer.entity(text[start:end], mention.class_name, around)


def _owners(reading: Reading, links: Links, entities: list[Entity], namer: Namer) -> Owners:
    found: dict[int, list[tuple[int, str]]] = defaultdict(list)
    accepted: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for role, head, tail, s in links:
        if role in ("hasFault", "actsOn"):
            owner, owned = (head, tail) if role == "hasFault" else (tail, head)
            found[owned].append((owner, role))
            if s.reviewed:
                accepted[owned].append((owner, role))
    wholes = {(head, tail) for role, head, tail, _ in links if role == "partOf"}
    owners: Owners = {}
    for index, tied in found.items():
        # In "oil leak on boom" the leak is the boom's, and in "pump seal leak" the seal's.
        items = [x for x in tied if namer.kinds.get(reading.mentions[x[0]].class_name) == ITEM]
        tied = items or tied
        parts = [x for x in tied if not any((other, x[0]) in wholes for other, _ in tied)]
        owners[index] = {entities[o]: role for o, role in accepted[index] + (parts or tied)}

    # "The leak", later on, is the same leak if the document has only one.
    by_entity: dict[Entity, dict[Entity, str]] = defaultdict(dict)
    for index, named in owners.items():
        by_entity[entities[index]] |= {o: r for o, r in named.items() if r == "hasFault"}
    for index, entity in enumerate(entities):
        if index not in owners and len(by_entity.get(entity, ())) == 1:
            owners[index] = by_entity[entity]
    return owners


def _owned(entity: Entity, owner: Entity, role: str, namer: Namer) -> Entity:
    names = (owner.name, entity.name) if role == "hasFault" else (entity.name, owner.name)
    between = "" if all(map(is_chinese, names)) else " "
    return namer.merged(entity.narrowed(f"{entity.key} @ {owner.key}", between.join(names)))


def _about(reading: Reading, links: Links, entities: list[Entity], namer: Namer) -> set[int]:
    """The items that are faulty or worked on, or else all items, without the wholes of others."""
    items = {i for i, m in enumerate(reading.mentions) if namer.kinds.get(m.class_name) == ITEM}
    concerned = {
        head if role == "hasFault" else tail
        for role, head, tail, s in links
        if role == "actsOn" or (role == "hasFault" and s.factuality == AFFIRMED)
    }
    chosen = concerned & items or items or concerned
    if len(chosen) < 2:
        return chosen
    above: dict[Entity, set[Entity]] = defaultdict(set)
    for role, head, tail, _ in links:
        if role == "partOf" and entities[head] != entities[tail]:
            above[entities[head]].add(entities[tail])
    wholes: set[Entity] = set()
    todo = {entities[index] for index in chosen}
    while todo:
        todo = set().union(*(above[entity] for entity in todo)) - wholes
        wholes |= todo
    return {index for index in chosen if entities[index] not in wholes} or chosen
