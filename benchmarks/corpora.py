"""Each data set with what a model may learn from beside its examples."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from benchmarks.paper_data import tfh, webnlg, weibo
from benchmarks.public_data import bc5cdr, bdci, biored, maintie, maintie_ontology, maintnorm
from graph_schema.ontology_files import parse_files
from graph_schema.plain.names import normalise
from graph_schema.plain.ontology import Class, Ontology, RelationType
from graph_schema.plain.reading import Reading
from kg_server.starter.data import Starter


@dataclass(frozen=True)
class Corpus:
    part: Callable[[str], list[Reading]]
    ontology: Callable[[], Ontology]
    unlabelled: Callable[[], Iterable[str]] = tuple

    def documents(self) -> list[str]:
        """The unlabelled texts, less those that are dev or test texts in any spelling."""
        scored = {_letters(e.text) for part in ("dev", "test") for e in self.part(part)}
        return [text for text in self.unlabelled() if _letters(text) not in scored]


def _letters(text: str) -> str:
    """Without signs, digits, and the masks that stand for tags and numbers."""
    return re.sub(r"<\w+>|[\W\d]", "", normalise(text))


def _with_terms(*parts: Ontology) -> Ontology:
    """The starter's terms keep their own classes, which the model does not predict."""
    return Ontology.union([Starter.read().ontology, *parts])


def _maintie() -> Ontology:
    return _with_terms(*parse_files([("maintie.ttl", maintie_ontology())])[0])


def _bc5cdr() -> Ontology:
    induces = RelationType("CID", domain=("Chemical",), range=("Disease",))
    return Ontology((Class("Chemical"), Class("Disease")), (induces,))


def _bare(part: Callable[[str], list[Reading]]) -> Corpus:
    """With no more ontology than the training part's classes and types."""
    return Corpus(part, lambda: Ontology().lacks(part("train")))


CORPORA = {
    "maintie": Corpus(maintie, _maintie, maintnorm),
    "maintie-224": Corpus(partial(maintie, depth=3), _maintie, maintnorm),
    "bdci": Corpus(
        bdci,
        lambda: _with_terms(Ontology().lacks(bdci("train"))),
        lambda: (report.text for report in bdci("unlabelled")),
    ),
    "bc5cdr": Corpus(bc5cdr, _bc5cdr),
    "biored": _bare(biored),
    "weibo": _bare(weibo),
    "webnlg": _bare(webnlg),
    "tfh": _bare(tfh),
}
