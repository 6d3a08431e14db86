"""The parts of the model and of its training. Each can be switched off, to see what it is worth."""

from collections.abc import Iterable
from enum import StrEnum

from graph_schema.plain.errors import KgError, near_match


class Part(StrEnum):
    TERMS = "terms"
    NODE_TRANSR = "node-transr"
    CLASS_NAMES = "class-names"
    HIERARCHY = "hierarchy"
    DOMAINS = "domains"
    SWAPPING = "swapping"
    GRAPH = "graph"
    PATHS = "paths"
    PATH_TRANSR = "path-transr"
    SELF_TRAINING = "self-training"
    MASKING = "masking"
    AVERAGING = "averaging"
    # Only the papers' recipes have these.
    GRU = "gru"
    RULES = "rules"
    ATTENTION = "attention"
    FUSION = "fusion"


def named_parts(names: Iterable[str]) -> frozenset[Part]:
    known = {part.value: part for part in Part}
    try:
        return frozenset(known[name] for name in names)
    except KeyError as error:
        (name,) = error.args
        raise KgError(
            f'There is no part "{name}"{near_match(name, known)}; the parts are {", ".join(known)}.'
        ) from None
