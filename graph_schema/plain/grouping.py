"""Work in groups of a bounded size."""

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
