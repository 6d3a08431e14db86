"""The short YAML form of an ontology, for people who do not know RDF."""

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError, near_match, quoted
from graph_schema.plain.names import check_name, normalise
from graph_schema.plain.ontology import ROLES, Class, KnownFact, Ontology, RelationType, Term, Thing

SECTIONS = ("classes", "relations", "terms", "facts")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_short_form(name: str, text: str, spellings: dict[str, str]) -> Ontology:
    """`spellings` has the classes so far by their normalised names, and gains this file's.

    People type `component` for `Component`, and do not mean a second class.
    """
    text = text.replace("\xa0", " ").expandtabs(2)
    # Nodes, not values: they know their lines, and `no`, `on` and `00123` stay text.
    try:
        _check_size(name, text)
        root = yaml.compose(text, _LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{name} line {mark.line + 1}" if mark else name
        reason = getattr(error, "problem", None) or "a character that it does not allow"
        raise KgError(f"{where} is not valid YAML ({reason}); correct it.") from error
    if root is None:
        raise KgError(f"{name} is empty.")
    return _Reader(name, spellings).read(root)


def _check_size(name: str, text: str) -> None:
    """Deep nesting overflows the library's stack, and an alias counts for all that it repeats."""
    values = 0
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(text, _LOADER):
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            limits.NESTING.check(len(opened), name)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        limits.YAML_VALUES.check(values, name)


class _Reader:
    def __init__(self, name: str, spellings: dict[str, str]) -> None:
        self._spellings = spellings
        self._name = name
        self._parents: dict[str, set[str]] = {}
        self._types: dict[str, RelationType] = {}
        self._things: dict[str, Thing] = {}
        self._named: dict[str, set[str]] = {}
        self._terms: set[Term] = set()

    def read(self, root: Node) -> Ontology:
        sections = self._options(root, SECTIONS)
        for name, parents in self._entries(sections["classes"]):
            self._parents[self._class(name)].update(map(self._class, self._list(parents)))
        for name, body in self._entries(sections["relations"]):
            self._relation(name, body)
        for class_name, things in self._entries(sections["terms"]):
            for name, synonyms in self._entries(things):
                self._thing(self._class(class_name), name, synonyms)
        facts = {self._fact(node) for group in sections["facts"] for node in self._items(group)}
        return Ontology(
            tuple(Class(n, parents=tuple(sorted(p - {n}))) for n, p in self._parents.items()),
            tuple(self._types.values()),
            tuple(self._things.values()),
            tuple(sorted(self._terms)),
            tuple(sorted(facts)),
        )

    def _class(self, node: Node) -> str:
        name = self._text(node, "class")
        name = self._spellings.setdefault(normalise(name), name)
        self._parents.setdefault(name, set())
        return name

    def _relation(self, key: Node, body: list[Node]) -> None:
        name = self._text(key, "relation type")
        if name in self._types:
            raise self._error(key, f'gives the relation type "{name}" again; keep one')
        given = self._options(body[0] if body else None, ("from", "to", "role"))
        role = name if name in ROLES else ""
        for node in self._list(given["role"]):
            if (role := self._text(node, "role")) not in ROLES:
                hint = near_match(role, ROLES)
                raise self._error(node, f'has the role "{role}"{hint}; use one of {quoted(ROLES)}')
        ends = (tuple(sorted(map(self._class, self._list(given[end])))) for end in ("from", "to"))
        self._types[name] = RelationType(name, "", role, next(ends), next(ends))

    def _thing(self, class_name: str, key: Node, synonyms: list[Node]) -> None:
        thing = Thing(self._text(key, "term"), class_name)
        thing = self._things.setdefault(thing.key, thing)
        for name in (thing.name, f"{class_name}:{thing.name}"):
            self._named.setdefault(normalise(name), set()).add(thing.key)
        for node in (key, *self._list(synonyms)):
            self._terms.add(Term(self._text(node, "term"), class_name, "", thing.key, thing.name))

    def _fact(self, node: Node) -> KnownFact:
        parts = [self._text(part, "term") for part in self._list([node])]
        if len(parts) != 3:
            raise self._error(node, "is not a fact; write [term, relation type, term]")
        head, kind, tail = parts
        self._types.setdefault(kind, RelationType(kind, role=kind if kind in ROLES else ""))
        keys: list[str] = []
        for name in (head, tail):
            found = self._named.get(normalise(name), set())
            if len(found) != 1:
                advice = "write Class:name" if found else "list it under terms"
                raise self._error(
                    node, f'names "{name}", which is not one term of the file; {advice}'
                )
            keys += found
        return KnownFact(keys[0], kind, keys[1])

    def _options(self, node: Node | None, names: tuple[str, ...]) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {name: [] for name in names}
        for key, value in self._entries([node] if node else []):
            if (name := self._text(key, "key").lower()) not in found:
                hint = near_match(name, names)
                raise self._error(key, f'has "{name}"{hint}; the keys here are {quoted(names)}')
            found[name] += value
        return found

    def _entries(self, nodes: list[Node]) -> list[tuple[Node, list[Node]]]:
        """Each key with its value, or with none. A list of names does for a mapping."""
        entries: list[tuple[Node, list[Node]]] = []
        for item in (item for node in nodes for item in self._items(node)):
            if isinstance(item, MappingNode):
                entries += [(key, [] if _empty(v) else [v]) for key, v in item.value]
            else:
                entries.append((item, []))
        return entries

    def _list(self, nodes: list[Node]) -> list[Node]:
        return [item for node in nodes for item in self._items(node)]

    def _items(self, node: Node) -> list[Node]:
        items = node.value if isinstance(node, SequenceNode) else [node]
        return [item for item in items if not _empty(item)]

    def _text(self, node: Node, kind: str) -> str:
        if not isinstance(node, ScalarNode):
            raise self._error(node, f"should give a {kind} here; check the indentation and quotes")
        try:
            return check_name(" ".join(node.value.split()), kind)
        except KgError as error:
            raise KgError(f"{self._name} line {_line(node)}: {error}") from error

    def _error(self, node: Node, what: str) -> KgError:
        return KgError(f"{self._name} line {_line(node)} {what}.")


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("", "~", "null")
