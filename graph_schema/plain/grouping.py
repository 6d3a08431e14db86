"""Work in groups of a bounded size."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def fill(items: Iterable[T], cost: Callable[[T], int], budget: int) -> Iterator[list[T]]:
    """The items in order, in groups that fit the budget. One that is over it goes alone."""
    group: list[T] = []
    spent = 0
    for item in items:
        if group and spent + cost(item) > budget:
            yield group
            group, spent = [], 0
        group.append(item)
        spent += cost(item)
    if group:
        yield group


def first(items: Iterable[T], cost: Callable[[T], int], budget: int) -> list[T]:
    """As many of the items as fit the budget. The others are not read."""
    return next(fill(items, cost, budget), [])


def shuffled(texts: Iterable[str], seed: int) -> list[str]:
    """The distinct texts, in an order that depends on the seed alone."""
    distinct = sorted(set(texts))
    random.Random(seed).shuffle(distinct)
    return distinct
