"""The draft, and its text in the short YAML form."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import yaml

from graph_schema.plain.errors import NotReadyError, counted
from graph_schema.plain.grouping import first, shuffled
from graph_schema.plain.progress import Progress, silent
from model_runtime.induction.concepts import FEWEST_DOCUMENTS, concepts
from model_runtime.induction.hierarchy import hierarchy
from model_runtime.induction.rules import named_pairs
from model_runtime.induction.words import Word, clauses

CHARACTERS = 500_000
RELATION_TYPES = 15
FEWEST_CONCEPTS = 4
_ADVICE = """\
# A draft from word counts. Each class is named for its first term, and each relation type for a
# verb. Rename, merge and delete, give the relation types roles, and run `kg ontology load`.
"""


@dataclass(frozen=True)
class Draft:
    groups: list[list[list[str]]]  # of subgroups of terms
    relations: dict[str, list[tuple[str, str]]]  # pairs of terms, by their verb

    @classmethod
    def induce(cls, texts: Sequence[str], progress: Progress = silent) -> "Draft":
        sample = first(shuffled(texts, 0), len, CHARACTERS)
        documents: list[list[list[Word]]] = []
        for text in sample:
            progress("Cutting the documents into words", len(documents) / len(sample))
            documents.append(list(clauses(text)))
        progress("Finding the concepts", 0)
        found = concepts(documents)
        if len(found) < FEWEST_CONCEPTS:
            raise NotReadyError(
                f"A draft needs words that {FEWEST_DOCUMENTS} documents share, and the graph has "
                f"{counted(len(set(texts)), 'different text')}; run `kg load FILE`."
            )
        every = [clause for document in documents for clause in document]
        relations = islice(named_pairs(set(found), every).items(), RELATION_TYPES)
        return cls(hierarchy(found, every), dict(relations))

    @property
    def subgroups(self) -> dict[str, list[str]]:
        return {terms[0].capitalize(): terms for group in self.groups for terms in group}

    def to_yaml(self) -> str:
        classes: dict[str, list[str]] = {}
        top: dict[str, str] = {}
        for group in self.groups:
            names = [terms[0].capitalize() for terms in group]
            parent = f"{names[0]} group" if names[1:] else names[0]
            classes |= {name: [parent] for name in names} | {parent: []}
            top |= {term: parent for terms in group for term in terms}
        relations = {
            verb: {
                "from": sorted({top[head] for head, _ in pairs}),
                "to": sorted({top[tail] for _, tail in pairs}),
            }
            for verb, pairs in self.relations.items()
        }
        seen = "".join(
            f"# {verb}: {', '.join(map(' + '.join, pairs[:4]))}\n"
            for verb, pairs in self.relations.items()
        )
        sections = {"classes": classes, "relations": relations, "terms": self.subgroups}
        body = yaml.safe_dump(
            sections, allow_unicode=True, sort_keys=False, default_flow_style=None
        )
        return f"{_ADVICE}{body}\n# The commonest pairs behind each relation type.\n{seen}"
