"""The cue rules on BioScope's abstracts: `python -m benchmarks.bioscope [--development]`.

The first fifth of the documents is for development, and the rest gives the figures. Each word
outside the marked cues is given to the rules alone, as a mention of unknown kind. A sentence counts
as found when any of its words is. BioScope marks a cue's whole clause in biomedical prose, whereas
the rules look for the one fault that a cue is about, so recall by word is low by design.
"""

import gzip
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree

import click

from benchmarks.public_data import DATA
from model_runtime.cues.rules import cue_factualities
from model_runtime.segmentation import words

FACTUALITY = {"negation": "negated", "speculation": "suspected"}


def pieces(
    element: ElementTree.Element, cues: dict[str, str], marks: frozenset[str] = frozenset()
) -> Iterator[tuple[str, frozenset[str]]]:
    """Each run of text with the types of the scopes around it, and "cue" if it is one."""
    if element.tag == "cue":
        marks |= {"cue"}
    elif element.tag == "xcope" and element.attrib["id"] in cues:
        marks |= {cues[element.attrib["id"]]}
    yield element.text or "", marks
    for child in element:
        yield from pieces(child, cues, marks)
        yield child.tail or "", marks


def outcomes(sentence: ElementTree.Element) -> Iterator[tuple[str, str, bool, bool]]:
    """The type, the unit, whether it is marked and whether it is found, for each unit."""
    cues = {cue.attrib["ref"]: cue.attrib["type"] for cue in sentence.iter("cue")}
    text = "".join(sentence.itertext())
    marks = [around for piece, around in pieces(sentence, cues) for _ in piece]
    judged = [
        (marks[start], cue_factualities(text, [0], [(start, end, "")])[0])
        for start, end in words(text)
        if text[start].isalnum() and "cue" not in marks[start]
    ]
    for name, factuality in FACTUALITY.items():
        yield name, "sentence", name in cues.values(), any(f == factuality for _, f in judged)
        for around, found in judged:
            yield name, "word", name in around, found == factuality


@click.command()
@click.option("--development", is_flag=True, help="Score the first fifth, and not the rest.")
def main(development: bool) -> None:
    with gzip.open(DATA / "bioscope" / "abstracts.xml.gz") as file:
        documents = list(ElementTree.parse(file).iter("Document"))
    fifth = len(documents) // 5
    documents = documents[:fifth] if development else documents[fifth:]
    counts = Counter(o for d in documents for s in d.iter("sentence") for o in outcomes(s))
    print(f"{len(documents)} abstracts\n")
    print("| Cue | By | Marked | Precision | Recall | F1 |\n|---|---|---|---|---|---|")
    for name in FACTUALITY:
        for unit in ("sentence", "word"):
            right = counts[name, unit, True, True]
            marked = right + counts[name, unit, True, False]
            found = right + counts[name, unit, False, True]
            scores = (right / max(1, found), right / marked, 2 * right / (marked + found))
            print(f"| {name} | {unit} | {marked} |", *(f"{score:.3f} |" for score in scores))


if __name__ == "__main__":
    main()
