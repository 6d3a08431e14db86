"""From a mention's words to its entity (step 4): synonyms, abbreviations, tags and positions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from graph_schema.plain.entity import Entity, Ruling
from graph_schema.plain.names import entity_key, normalise
from graph_schema.plain.ontology import Ontology
from model_runtime.identity.qualifiers import Qualifiers, peel
from model_runtime.identity.spelling import Tokens, is_chinese, spelt, squashed, tokens
from model_runtime.kinds import ACTION, FAULT, ITEM

_LONGEST_PHRASE = 10  # tokens


class Namer:
    def __init__(
        self, ontology: Ontology, kinds: Mapping[str, str], rulings: Iterable[Ruling] = ()
    ) -> None:
        self.kinds = kinds
        self._ontology = ontology
        self._parents = {c.name: c.parents for c in ontology.classes}
        self._known: dict[str, set[Entity]] = defaultdict(set)
        for term in ontology.terms:
            if term.preferred:
                entity = Entity.named(term.class_name, term.preferred)
                self._known[squashed(tokens(term.name))].add(entity)
        self._known.pop("", None)
        self._merges: dict[str, Entity] = {}
        self._splits: dict[str, Entity] = {}
        for ruling in rulings:
            if ruling.action == "merge":
                self._merges[ruling.subject] = ruling.target
            else:
                self._splits[ruling.subject] = ruling.target
        self._parse = lru_cache(maxsize=2**16)(self._parse_name)

    def entity(self, name: str, class_name: str, around: Qualifiers | None = None) -> Entity:
        """`around` holds the qualifiers that stand next to the mention."""
        base, inside = self._parse(name, class_name)
        base, qualifiers = self.merged(base), inside | around if around else inside
        if not qualifiers or (full := qualifiers.on(base.name)) == base.name:
            return base
        known = self._look_up(tokens(full), class_name)
        return self.merged(known or base.narrowed(entity_key(base.class_name, full), full))

    def merged(self, entity: Entity) -> Entity:
        """Where users' merges send the entity."""
        seen = set()
        while entity.key in self._merges and entity.key not in seen:
            seen.add(entity.key)
            entity = self._merges[entity.key]
        return entity

    def _parse_name(self, name: str, class_name: str) -> tuple[Entity, Qualifiers]:
        stages = peel(name) if self.kinds.get(class_name) == ITEM else [(name, Qualifiers())]
        if self._is_tag(tokens(name)):
            stages = stages[:1]
        for rest, qualifiers in stages:
            parts = tokens(rest)
            known = self._splits.get(normalise(rest)) or self._look_up(parts, class_name)
            if known := known or self._look_up(self._expand(parts, class_name), class_name):
                return known, qualifiers
        # 外壳 and 后视镜 only look as if they began with a position, unless a side comes first.
        if is_chinese(name) and not stages[-1][1].positions & {"left", "right"}:
            stages = [stage for stage in stages if not stage[1].positions]
        rest, qualifiers = stages[-1]
        parts = self._expand(tokens(rest), class_name)
        plain = spelt(parts, self._is_tag(parts)) if parts else normalise(name)
        return Entity.named(class_name, plain), qualifiers

    def _is_tag(self, parts: Tokens) -> bool:
        """`P-101A` is a tag, and `fan 2` and `L/H 2` are not."""
        words = [part for part in parts if part.isalpha()]
        return (
            0 < len(words) < len(parts)
            and all(
                word.isascii() and len(word) <= 3 and (len(word) < 3 or word not in self._known)
                for word in words
            )
            and not {"no", "lh", "rh", "pos"} & set(words)
        )

    def _look_up(self, parts: Tokens, class_name: str) -> Entity | None:
        spelling = squashed(parts)
        if not (found := self._known.get(spelling)):
            return None
        ancestors = self._ontology.ancestors
        fitting = [e for e in found if class_name in ancestors.get(e.class_name, ())]
        # Whether a pump is equipment or a component is for the ontology to say, not each text.
        if not fitting and self.kinds.get(class_name) == ITEM and self._parents[class_name]:
            fitting = [
                e for e in found if self._parents.get(e.class_name) == self._parents[class_name]
            ]
        return _the_one(fitting, spelling)

    def _expand(self, parts: Tokens, class_name: str) -> Tokens:
        """Each known phrase in its preferred form, longest first: `hyd ram` -> `hydraulic ram`."""
        if self._is_tag(parts) or not self._known:
            return parts
        expanded: list[str] = []
        start, pieces = 0, [squashed([part]) for part in parts]
        while start < len(parts):
            for stop in range(min(len(parts), start + _LONGEST_PHRASE), start, -1):
                if phrase := self._phrase(
                    "".join(pieces[start:stop]), class_name, stop == len(parts)
                ):
                    break
            expanded += phrase or parts[start:stop]
            start = stop
        # Half a translation helps nobody.
        return parts if is_chinese("".join(expanded)) else tuple(expanded)

    def _phrase(self, spelling: str, class_name: str, last: bool) -> Tokens:
        if spelling not in self._known or (len(spelling) == 1 and not last):
            return ()
        # The words of faults and actions are too common to be rewritten inside other names.
        fitting = {
            Entity.named("", e.name)
            for e in self._known[spelling]
            if e.class_name == class_name
            or self.kinds.get(e.class_name, FAULT) not in (FAULT, ACTION)
        }
        found = _the_one(list(fitting), spelling)
        return tokens(found.name) if found else ()


def _the_one(entities: list[Entity], spelling: str) -> Entity | None:
    """A synonym of two things does not say which one is meant, unless it is the name of one."""
    if len(entities) > 1:
        entities = [entity for entity in entities if squashed(tokens(entity.name)) == spelling]
    return entities[0] if len(entities) == 1 else None
