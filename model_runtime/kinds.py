"""Which classes are items, faults and actions, as the examples' use of roles shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from graph_schema.plain.ontology import INVERSE_ROLE
from graph_schema.plain.reading import Reading, Statement

ITEM, FAULT, ACTION = "item", "fault", "action"
OTHER = "other"  # has faults or is worked on, and is no part of anything: oil, a pressure

_ENDS = {
    "partOf": (ITEM, ITEM),
    "hasFault": (OTHER, FAULT),
    "actsOn": (ACTION, OTHER),
    "causes": (FAULT, FAULT),
    "fixedBy": (FAULT, ACTION),
}


def with_roles(
    statements: Iterable[Statement], roles: Mapping[str, str]
) -> Iterator[tuple[str, int, int, Statement]]:
    """(role, head, tail, statement) for those that have a role, with inverses turned round."""
    for s in statements:
        if (role := roles.get(s.type)) in _ENDS:
            yield role, s.head, s.tail, s
        elif role:
            yield INVERSE_ROLE[role], s.tail, s.head, s


def class_kinds(examples: Iterable[Reading], roles: Mapping[str, str]) -> dict[str, str]:
    """A class that no statement with a role joins has no kind."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for role, head, tail, _ in with_roles(example.statements, roles):
            for index, kind in zip((head, tail), _ENDS[role], strict=True):
                uses[example.mentions[index].class_name][kind] += 1
    has_parts = any(used[ITEM] for used in uses.values())
    kinds = {name: used.most_common(1)[0][0] for name, used in uses.items()}
    return {
        name: ITEM if kind == OTHER and (uses[name][ITEM] or not has_parts) else kind
        for name, kind in kinds.items()
    }
