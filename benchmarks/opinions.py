"""Opinion triples against labelled pairs: `python -m benchmarks.opinions [--part test]`."""

import random
import re
from ast import literal_eval
from collections.abc import Iterable, Iterator

import click
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed

from benchmarks.accuracy import PART
from benchmarks.public_data import DATA, content
from benchmarks.scratch import timed
from graph_schema.plain.grouping import fill
from model_runtime.opinions.triples import opinions
from model_runtime.scoring import Score

Pairs = set[tuple[str, str]]  # aspects with their opinions


def reviews(name: str, part: str, nlp: Language) -> Iterator[tuple[Pairs, Pairs]]:
    """Each sentence's labelled and found pairs, by the places of their words."""
    for line in (DATA / "aste_v2" / name / f"{part}_triplets.txt").read_text("utf-8").splitlines():
        text, labels = line.split("####")
        found = opinions(nlp(Doc(nlp.vocab, text.split())))
        yield (
            {(str(aspect), str(opinion)) for aspect, opinion, _ in literal_eval(labels)},
            {(str([t.i for t in o.aspect]), str([t.i for t in o.opinion])) for o in found},
        )


def cars(part: str, nlp: Language) -> Iterator[tuple[Pairs, Pairs]]:
    """The same by their text, for the comparisons that have an aspect and an opinion."""
    lines = (DATA / "car_coqe" / f"{part}.txt").read_text("utf-8")
    for text, labels in re.findall(r"^(.*)\t1\n((?:\[.*\n?)+)", lines, re.MULTILINE):
        rows = (
            [re.sub(r"\d+&| |[\[\]]", "", e) for e in r.split("];[")] for r in labels.split("\n")
        )
        if pairs := {(row[2], row[3]) for row in rows if row[3:] and row[2] and row[3]}:
            yield pairs, {(o.aspect.text, o.opinion.text) for o in opinions(nlp(text))}


def trees(part: str, nlp: Language) -> list[Example]:
    text = content(DATA / "ud_chinese_gsdsimp" / f"zh_gsdsimp-ud-{part}.conllu").decode()
    examples = []
    for block in text.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if line[0].isdigit()]
        bare = Doc(nlp.vocab, [row[1] for row in rows], [False] * len(rows))
        labels = {
            "pos": [row[3] for row in rows],
            "heads": [int(row[6]) - 1 if row[6] != "0" else i for i, row in enumerate(rows)],
            "deps": [row[7].replace("root", "ROOT") for row in rows],
        }
        examples.append(Example.from_dict(bare, labels))
    return examples


def small_parser() -> Language:
    """Trained on the treebank's 500 dev sentences, as it has no training part here."""
    fix_random_seed(0)
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    nlp.add_pipe("morphologizer")
    nlp.add_pipe("parser")
    examples = trees("dev", nlp)
    nlp.initialize(lambda: examples)
    for _ in range(10):
        random.shuffle(examples)
        for batch in fill(examples, len, 200):
            nlp.update(batch, drop=0.1)
    return nlp


def report(name: str, sentences: Iterable[tuple[Pairs, Pairs]]) -> None:
    counts = [(len(labelled & found), len(found), len(labelled)) for labelled, found in sentences]
    score = Score(*map(sum, zip(*counts, strict=True)))
    print(f"{name}: {score.precision:.1%} precision, {score.recall:.1%} recall, {score.f1:.1%} F1")


@click.command()
@PART
@click.option("--chinese", is_flag=True, help="Train a small parser, and read car reviews.")
def main(part: str, chinese: bool) -> None:
    if chinese:
        with timed("Training"):
            nlp = small_parser()
        print(f"Labelled attachment: {nlp.evaluate(trees('test', nlp))['dep_las']:.1%}")
        report("car_coqe", cars(part, nlp))
        return
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    for name in ("14lap", "14res", "15res", "16res"):
        report(name, reviews(name, part, nlp))


if __name__ == "__main__":
    main()
