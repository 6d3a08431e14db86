"""The public data that the papers' own comparisons are rerun on."""

import json
import tarfile
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.public_data import DATA, content
from graph_schema.plain.reading import Mention, Reading, Statement
from kg_server.readers.examples import read_examples


def weibo(part: str) -> list[Reading]:
    examples = []
    blocks = content(DATA / "weibo_ner" / f"weiboNER_2nd_conll.{part}").decode().strip()
    for block in blocks.split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        mentions: list[Mention] = []
        for at, (_, tag) in enumerate(rows):
            if tag.startswith("B-"):
                mentions.append(Mention(at, at + 1, tag[2:]))
            elif mentions and (mentions[-1].end, mentions[-1].class_name) == (at, tag[2:]):
                mentions[-1] = replace(mentions[-1], end=at + 1)
        examples.append(Reading("".join(cell[0] for cell, _ in rows), tuple(mentions)))
    return examples


def webnlg(part: str) -> list[Reading]:
    """It gives each entity's last word and no offset, so a mention is that word's first use."""
    name = f"{'val' if part == 'dev' else part}_triples.json"
    examples = []
    for row in json.loads(content(DATA / "webnlg_star" / name)):
        words = row["text"].split(" ")
        starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        names = list(dict.fromkeys(n for h, _, t in row["triple_list"] for n in (h, t)))
        places = (starts[words.index(name)] for name in names)
        mentions = (Mention(at, at + len(n), "Thing") for at, n in zip(places, names, strict=True))
        statements = dict.fromkeys(
            Statement(names.index(head), names.index(tail), kind)
            for head, kind, tail in row["triple_list"]
        )
        examples.append(Reading(row["text"], tuple(mentions), tuple(statements)))
    return examples


def tfh(part: str) -> list[Reading]:
    """It has no published split. Of each ten abstracts, the ninth is dev and the tenth test."""
    places = {"train": range(8), "dev": [8], "test": [9]}[part]
    return [example for index, example in enumerate(_tfh()) if index % 10 in places]


@cache
def _tfh() -> list[Reading]:
    path = DATA / "tfh2020" / "TFH_Annotated_Dataset.tar.gz"
    with TemporaryDirectory() as folder, tarfile.open(path) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                lines = (line for line in file if not line.startswith(b"tatorNotes"))
                Path(folder, Path(member.name).name).write_bytes(b"".join(lines))
        return read_examples(Path(folder))
