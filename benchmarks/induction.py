"""Induced ontologies against labelled terms: `python -m benchmarks.induction`."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable

from benchmarks.public_data import DATA, bdci
from benchmarks.scratch import timed
from graph_schema.plain.names import normalise
from model_runtime.identity.spelling import singular
from model_runtime.induction.draft import Draft
from model_runtime.segmentation import words

Labels = dict[str, Counter[str]]  # how often each term has each class


def excavators() -> tuple[list[str], Labels]:
    """Nestor's items, problems and solutions, counted in the orders."""
    orders, vocabulary = (
        list(csv.DictReader((DATA / "excavators" / name).read_text("utf-8").splitlines()))
        for name in ("excavators.csv", "nestor-vocab-1g.csv")
    )
    texts = [order["OriginalShorttext"] for order in orders]
    uses = Counter(text[start:end].lower() for text in texts for start, end in words(text))
    labels: Labels = defaultdict(Counter)
    for row in vocabulary:
        if row["NE"] in ("I", "P", "S"):
            labels[singular(row["tokens"])][row["NE"]] += uses[row["tokens"]]
    return texts, labels


def reports() -> tuple[list[str], Labels]:
    examples = bdci("train")
    labels: Labels = defaultdict(Counter)
    for example in examples:
        for mention in example.mentions:
            labels[normalise(example.name(mention))][mention.class_name] += 1
    return [example.text for example in examples], labels


def purity(clusters: Iterable[Iterable[str]], labels: Labels) -> float:
    """The share of the labelled terms that have their cluster's commonest class."""
    classes = [
        Counter(labels[term].most_common(1)[0][0] for term in cluster if term in labels)
        for cluster in clusters
    ]
    return sum(max(c.values(), default=0) for c in classes) / sum(c.total() for c in classes)


def main() -> None:
    for name, (texts, labels) in ("Excavators", excavators()), ("BDCI", reports()):
        with timed(name):
            draft = Draft.induce(texts)
        terms = {term for cluster in draft.subgroups.values() for term in cluster}
        commonest = sorted(labels, key=lambda term: -labels[term].total())[:200]
        groups = [[term for cluster in group for term in cluster] for group in draft.groups]
        print(
            f"  {len(terms)} terms, {len(terms & set(labels))} of them labelled, and "
            f"{len(terms & set(commonest))} of the commonest 200. Purity: "
            f"{purity(draft.subgroups.values(), labels):.2f} in {len(draft.subgroups)} classes, "
            f"{purity(groups, labels):.2f} in {len(groups)} groups, {purity([terms], labels):.2f} "
            f"in one. Relation types: {', '.join(draft.relations)}."
        )


if __name__ == "__main__":
    main()
