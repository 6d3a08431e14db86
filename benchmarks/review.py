"""What verdicts teach: `python -m benchmarks.review [--part test] [--plot FILE.png]`.

A model learns from a few MaintIE examples and reads the other training texts. Their labels stand in
for the user, who judges the statements that `kg.review.next` gives, or random ones.
"""

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
from matplotlib.figure import Figure

from benchmarks.accuracy import PART
from benchmarks.public_data import maintie, maintie_ontology
from benchmarks.scratch import Scratch, scratch
from graph_schema.plain.document import Document
from graph_schema.plain.reading import Reading
from graph_schema.store.queries import query
from kg_server.client import Client
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model
from model_runtime.pretrained import SMALL

Claim = dict[str, Any]

EXAMPLES = 100
STEPS = (200, 400)
EVERY = f"""MATCH (document:Document)-[:HAS_MENTION]->(head)-[s:STATES]->(tail)
RETURN {query("parts/claim")} AS statement ORDER BY document.id, head.start, tail.start, s.type"""


def judge(workspace: Scratch, claim: Claim, truth: Reading) -> bool:
    """Accept, or correct what joins the right two spans, or else reject. True if it accepts."""
    for s in truth.statements:
        head, tail = truth.mentions[s.head], truth.mentions[s.tail]
        right: Claim = {"type": s.type, "factuality": s.factuality}
        for end, m in (("head", head), ("tail", tail)):
            right |= {end: truth.name(m), f"{end}Start": m.start, f"{end}Class": m.class_name}
        if _spans(right) == _spans(claim):
            workspace.cypher("CALL kg.review.correct($claim, $right)", claim=claim, right=right)
            return all(claim[key] == value for key, value in right.items())
    workspace.cypher("CALL kg.review.reject($claim)", claim=claim)
    return False


def _spans(claim: Claim) -> set[tuple[str, int]]:
    return {(claim[end], claim[f"{end}Start"]) for end in ("head", "tail")}


def curves(workspace: Scratch, client: Client, part: str, seed: int) -> dict[str, dict[int, float]]:
    rng = random.Random(seed)
    texts = rng.sample(maintie("train"), len(maintie("train")))
    pool = {str(number): example for number, example in enumerate(texts[EXAMPLES:])}
    client.load_ontology([("maintie.ttl", maintie_ontology())])
    client.load_examples(texts[:EXAMPLES])
    client.load([Document(key, example.text) for key, example in pool.items()])

    def trained() -> tuple[str, float]:
        name = client.wait(client.train(encoder=SMALL, seed=seed)).model
        model = load_model(workspace.models / name, Hardware.detect())
        return name, 100 * model.score(maintie(part)).statements.f1

    first, start = trained()
    print(f"0 verdicts: {start:.1f}", flush=True)
    shuffled = workspace.cypher(EVERY)
    rng.shuffle(shuffled)
    ways: dict[str, Callable[[int, int], list[dict[str, Any]]]] = {
        "kg.review.next": lambda a, b: workspace.cypher(
            "CALL kg.review.next({limit: $n})", n=b - a
        ),
        "random": lambda a, b: shuffled[a:b],
    }
    found: dict[str, dict[int, float]] = {}
    for way, choose in ways.items():
        found[way] = {0: start}
        for count in STEPS:
            claims = [row["statement"] for row in choose(max(found[way]), count)]
            right = sum(judge(workspace, claim, pool[claim["document"]]) for claim in claims)
            found[way][count] = trained()[1]
            print(f"{count} verdicts, {way}: {found[way][count]:.1f} ({right} right)", flush=True)
            client.wait(client.use_model(first))
        for number in {row["id"] for row in workspace.cypher("CALL kg.review.list()")}:
            workspace.cypher("CALL kg.review.undo($id)", id=number)
    return found


def plot(found: Mapping[str, Mapping[int, float]], path: Path) -> None:
    figure = Figure(figsize=(5, 3), layout="constrained")
    axes = figure.subplots()
    for way, curve in found.items():
        axes.plot(list(curve), list(curve.values()), marker="o", label=way)
    axes.set(xlabel="verdicts", ylabel="strict relation F1", xticks=[0, *STEPS])
    axes.legend()
    figure.savefig(path, metadata={"Software": None})


@click.command()
@PART
@click.option("--seed", default=0)
@click.option("--plot", "path", type=click.Path(path_type=Path))
def main(part: str, seed: int, path: Path | None) -> None:
    with scratch() as workspace, Client.local(workspace) as client:
        found = curves(workspace, client, part, seed)
    if path:
        plot(found, path)


if __name__ == "__main__":
    main()
