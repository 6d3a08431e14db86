"""The ontology and its TransR vectors, as the arrays that the network reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from graph_schema.plain.names import digest, entity_key, normalise
from graph_schema.plain.ontology import Embedding, Ontology, Term
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Reading
from model_runtime.identity.naming import Namer
from model_runtime.terms import Lexicon

DIMENSIONS = 32


@dataclass(frozen=True)
class Knowledge:
    """`classes` and `types` are those that the model predicts: the ones that its examples use."""

    ontology: Ontology
    embedding: Embedding
    classes: list[str]
    types: list[str]
    kinds: dict[str, str]  # by class; see `class_kinds`
    parts: frozenset[Part] = frozenset(Part)
    marked: frozenset[str] = frozenset()  # the keys of the entities in its examples
    learnt: frozenset[str] = frozenset()  # hashes of its examples' texts

    def __deepcopy__(self, memo: object) -> "Knowledge":
        """Copies of a network share it."""
        return self

    def marking(self, examples: Sequence[Reading]) -> "Knowledge":
        entities = (
            self.namer.entity(example.name(m), m.class_name)
            for example in examples
            for m in example.mentions
            if not m.rejected
        )
        return replace(
            self,
            marked=frozenset(e.kind_key or e.key for e in entities),
            learnt=frozenset(_hashed(example.text) for example in examples),
        )

    def has_learnt(self, example: Reading) -> bool:
        return _hashed(example.text) in self.learnt

    def uses(self, part: Part) -> bool:
        return part in self.parts

    @cached_property
    def namer(self) -> Namer:
        return Namer(self.ontology, self.kinds)

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.ontology.terms if self.uses(Part.TERMS) else ()

    @cached_property
    def named(self) -> frozenset[str]:
        """The keys of the entities that terms or examples name. Others are oftener misread."""
        return self.marked | {entity_key(t.class_name, t.preferred) for t in self.terms}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.terms)

    @cached_property
    def allowed(self) -> np.typing.NDArray[np.bool_]:
        """[head class, tail class, type]: what the declared domains and ranges allow (step 7)."""
        declared = {t.name: t for t in self.ontology.types}
        allowed = np.zeros((len(self.classes), len(self.classes), len(self.types)), dtype=bool)
        for index, name in enumerate(self.types):
            allowed[:, :, index] = np.outer(
                [self.ontology.admits(declared[name].domain, c) for c in self.classes],
                [self.ontology.admits(declared[name].range, c) for c in self.classes],
            )
        return allowed | (not self.uses(Part.DOMAINS))

    def ancestry(self) -> Tensor:
        """[classes, classes and their ancestors]: 1 where the column is the row or above it."""
        if not self.uses(Part.HIERARCHY):
            return torch.eye(len(self.classes))
        above = [self.ontology.ancestors[name] for name in self.classes]
        columns = sorted(frozenset().union(*above))
        return torch.tensor([[float(name in row) for name in columns] for row in above])

    def class_vectors(self, part: Part = Part.NODE_TRANSR) -> Tensor:
        """[classes, DIMENSIONS], or zeros if the part that reads them is off."""
        vectors = torch.tensor([self.embedding.classes[name] for name in self.classes])
        return _scaled(vectors) * self.uses(part)

    def projected_classes(self) -> Tensor:
        """Eq. 17-18: each class in each relation type's space, averaged as in eq. 7."""
        vectors = self.class_vectors(Part.PATH_TRANSR)
        if not self.types:
            return vectors
        matrices = torch.tensor([self.embedding.projections[name] for name in self.types])
        return _scaled(vectors @ matrices.mean(0).view(DIMENSIONS, DIMENSIONS))

    def term_vectors(self) -> Tensor:
        """Eq. 7: [lexicon entries, 2 * DIMENSIONS], the mean over what the spelling may name.

        The first half is the class, and the second the known thing, or the class again.
        """
        classes, things = self.embedding.classes, self.embedding.things
        means = [
            np.mean(
                [classes[t.class_name] + things.get(t.thing, classes[t.class_name]) for t in terms],
                axis=0,
            )
            for terms in self.lexicon.entries
        ]
        vectors = torch.tensor(np.reshape(means, (-1, 2 * DIMENSIONS)), dtype=torch.float32)
        return _scaled(vectors) * self.uses(Part.NODE_TRANSR)


def _hashed(text: str) -> str:
    return digest(normalise(text))[:12]


def as_words(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_/]", " ", class_name)


def _scaled(vectors: Tensor) -> Tensor:
    """Rows with a mean square of one, like the encoder's."""
    return torch.nn.functional.rms_norm(vectors, vectors.shape[-1:], eps=1e-8)
