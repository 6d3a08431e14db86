"""A BiGRU against a BiLSTM, on bags that known facts label: `python -m benchmarks.bags`.

WebNLG's triples are the known facts, and its texts the documents. A bag is right if the model
gives its things exactly the facts that they have.
"""

import time
from collections import Counter
from dataclasses import replace
from statistics import fmean, stdev

import click

from benchmarks.accuracy import PART
from benchmarks.paper_data import webnlg
from graph_schema.plain.ontology import Class, KnownFact, Ontology, RelationType, Term, Thing
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Reading
from model_runtime.hardware import Hardware
from model_runtime.training.labeller import Labeller
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import train
from model_runtime.transr import embed

TYPES = 10


def known(examples: list[Reading], types: list[str]) -> Ontology:
    things = {e.name(m): Thing(e.name(m), "Thing") for e in examples for m in e.mentions}
    facts = {
        KnownFact(things[head].key, kind, things[tail].key)
        for example in examples
        for head, kind, tail in triples(example)
        if kind in types
    }
    return Ontology(
        (Class("Thing"),),
        tuple(map(RelationType, types)),
        tuple({thing.key: thing for thing in things.values()}.values()),
        tuple(Term(name, "Thing", "", thing.key, name) for name, thing in things.items()),
        tuple(sorted(facts)),
    )


def triples(reading: Reading) -> set[tuple[str, str, str]]:
    names = list(map(reading.name, reading.mentions))
    return {(names[s.head], s.type, names[s.tail]) for s in reading.statements}


@click.command()
@PART
def main(part: str) -> None:
    learning, scored = webnlg("train"), webnlg(part)
    counts = Counter(s.type for example in learning for s in example.statements)
    types = [name for name, _ in counts.most_common(TYPES)]
    ontology = known(learning, types)
    bags = Labeller(ontology).bags(example.text for example in learning)
    unseen = Labeller(known(learning + scored, types)).bags(example.text for example in scored)
    empty = fmean(not bag.statements for bag in unseen)
    print(f"{len(bags):,} bags to learn from, {len(unseen):,} scored, {empty:.1%} with no fact")
    embedding = embed(replace(ontology, facts=()))  # this recipe reads no vectors
    for name, without in ("BiGRU", ()), ("BiLSTM", (Part.GRU,)):
        accuracies, start = [], time.perf_counter()
        for seed in range(3):
            settings = Settings(
                Hardware.detect(), "", seed, 1, frozenset(without), "bigru-attention", passes=4
            )
            model = train(bags, ontology, embedding, settings).model
            readings = model.read([bag.text for bag in unseen])
            accuracies.append(fmean(map(set.__eq__, map(triples, unseen), map(triples, readings))))
        minutes = (time.perf_counter() - start) / 180
        print(f"{name}: {fmean(accuracies):.3f} ± {stdev(accuracies):.3f}, {minutes:.1f} min each")


if __name__ == "__main__":
    main()
