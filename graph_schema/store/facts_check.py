"""The facts as the statements and the ontology give them, beside those that the graph holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from graph_schema.ontology_change import read_parts
from graph_schema.plain.reading import AFFIRMED
from graph_schema.store.database import Row, Transaction

Key = tuple[str, str, str]  # head, type, tail


@dataclass(slots=True)
class _Fact:
    levels: Counter[int] = field(default_factory=Counter)  # documents at each confidence
    direct: int = 0
    known: bool = False
    tallies: list[Row] = field(default_factory=list)
    edges: list[Row] = field(default_factory=list)

    def is_right(self) -> bool:
        if not (self.levels or self.known):
            return False
        levels = sorted(self.levels, reverse=True)
        tally = [levels, [self.levels[level] for level in levels], self.direct, self.known]
        inferred = not (self.direct or self.known)
        edge = [self.levels.total(), max(levels, default=100) / 100, inferred, self.known]
        held = [[row[k] for k in ("levels", "counts", "direct", "known")] for row in self.tallies]
        return held == [tally] and [row["values"] for row in self.edges] == [edge]

    def replacement(self, key: Key) -> Row:
        ends = dict(zip(("head", "type", "tail"), key, strict=True))
        changes = [ends | {"level": level, "count": n} for level, n in self.levels.items()]
        if changes or self.known:
            changes.append(ends | {"direct": self.direct, "known": self.known})
        tallies, edges = [row["key"] for row in self.tallies], [row["id"] for row in self.edges]
        return {"tallies": tallies, "edges": edges, "changes": changes}


class Facts:
    def __init__(self) -> None:
        self._facts: dict[Key, _Fact] = defaultdict(_Fact)

    def count(self, statements: Iterable[list[Any]]) -> None:
        """One document's. It counts once for a fact, at the confidence of its best statement."""
        said = defaultdict(list)
        for head, kind, tail, factuality, level, inferred in statements:
            if factuality == AFFIRMED and head != tail and None not in (head, kind, tail, level):
                said[head, kind, tail].append((level, inferred))
        for key, claims in said.items():
            self._facts[key].levels[max(level for level, _ in claims)] += 1
            self._facts[key].direct += not all(inferred for _, inferred in claims)

    def differences(self, tx: Transaction) -> Iterator[tuple[str, Row]]:
        """Each wrong, missing or surplus fact's name, and what `check/replace_facts` takes."""
        facts, stored = self._facts, tx.row("ontology/parts")["stored"]
        for part in read_parts((part["name"], part["text"]) for part in stored).values():
            for known in part.facts:
                facts[known.head, known.type, known.tail].known = True
        for row in tx.stream("check/tallies"):
            facts[row["head"], row["type"], row["tail"]].tallies.append(row)
        named = tx.rows("check/edge_types", types=list({key[1] for key in facts}))
        types = {row["edge"]: row["type"] for row in named}
        for row in tx.stream("check/edges"):
            facts[row["head"], types.get(row["type"]) or row["type"], row["tail"]].edges.append(row)
        for key, fact in facts.items():
            if not fact.is_right():
                yield " ".join(map(str, key)), fact.replacement(key)
