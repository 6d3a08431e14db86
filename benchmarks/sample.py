"""Draw the starter's affirmed statements from three real files, for judging without confidences.

python -m benchmarks.sample SEED
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from benchmarks.public_data import DATA
from graph_schema.plain.progress import silent
from graph_schema.plain.reading import AFFIRMED, Reading, Statement
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options
from kg_server.starter.data import Starter
from kg_server.starter.training import starter_model
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model

FILES = (
    "excavators/excavators.csv",
    "omin_faa/Maintenance_Text_data_nona.csv.gz",
    "phmsa_pipeline/gas_transmission_incidents.csv.gz",
)
SIZE = 100

Found = tuple[Reading, Statement]


def evenly(found: Sequence[Found], rng: random.Random) -> Iterator[Found]:
    """One of each relation type in turn, at random, while a type has any left."""
    by_type = defaultdict(list)
    for item in rng.sample(list(found), len(found)):
        by_type[item[1].type].append(item)
    return (item for turn in zip_longest(*by_type.values()) for item in turn if item)


def shown(reading: Reading, s: Statement) -> str:
    """The text around the statement, with its head in [] and its tail in {}."""
    head, tail = reading.mentions[s.head], reading.mentions[s.tail]
    marks = sorted(
        [(head.start, 1, "["), (head.end, 0, "]"), (tail.start, 1, "{"), (tail.end, 0, "}")]
    )
    text = reading.text
    for at, _, mark in reversed(marks):
        text = text[:at] + mark + text[at:]
    return f"{s.type}: " + " ".join(text[max(0, marks[0][0] - 120) : marks[-1][0] + 120].split())


def main(seed: int) -> None:
    hardware, rng = Hardware.detect(), random.Random(seed)
    model = load_model(starter_model(Starter.read(), hardware, silent)[0], hardware)
    for name in FILES:
        readings = model.read([d.text for d in read_documents(DATA / name, Options(), [])])
        distinct = {reading.text: reading for reading in readings}.values()
        found = [(r, s) for r in distinct for s in r.statements if s.factuality == AFFIRMED]
        far = list(islice(evenly([x for x in found if x[1].inferred], rng), SIZE // 5))
        near = islice(evenly([x for x in found if not x[1].inferred], rng), SIZE - len(far))
        share = sum(bool(reading.statements) for reading in readings) / len(readings)
        print(f"# {name}: {share:.1%} of {len(readings):,} documents gave a statement")
        for number, item in enumerate([*near, *far], 1):
            print(number, shown(*item))


if __name__ == "__main__":
    main(int(sys.argv[1]))
