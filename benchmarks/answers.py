"""The answers, with the starter: `python -m benchmarks.answers NAME [--part test]`."""

import csv
import gzip
from collections import Counter
from math import fsum
from statistics import fmean

import click

from benchmarks.accuracy import PART
from benchmarks.public_data import DATA
from benchmarks.scratch import Scratch, scratch
from graph_schema.plain.grouping import shuffled
from kg_server.sheets import write_table
from model_runtime.question import LONGEST, lucene
from model_runtime.segmentation import sentence_starts

EXCAVATORS = DATA / "excavators" / "excavators.csv"
# Neo4j's usual analyser, with English stemming, and the one that kegi's own index has.
ANALYSERS = ("standard-no-stop-words", "english", "cjk")
FULL_TEXT = """
CALL db.index.fulltext.queryNodes($index, $words, {limit: 5}) YIELD node RETURN node.id AS id"""


def incidents(part: str) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """(to load, to ask about). The dev questions are a fifth of what the test run loads."""
    path = DATA / "phmsa_pipeline" / "gas_transmission_incidents.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        by_text = {
            row["NARRATIVE"]: row for row in csv.DictReader(file) if row["NARRATIVE"].strip()
        }
    rows = [by_text[text] for text in shuffled(by_text, 0)]
    for _ in range(1 if part == "test" else 2):
        asked, rows = rows[: len(rows) // 5], rows[len(rows) // 5 :]
    return rows, asked


def opening(text: str) -> str:
    return text[: [*sentence_starts(text), len(text), len(text)][2]][:LONGEST]


def diagnose(workspace: Scratch, part: str) -> None:
    loaded, asked = incidents(part)
    reports = [{"id": row["REPORT_NUMBER"], "text": row["NARRATIVE"]} for row in loaded]
    workspace.kg("load", workspace.file("reports.jsonl", reports))
    for number, analyser in enumerate(ANALYSERS):
        workspace.cypher(
            f"CREATE FULLTEXT INDEX words{number} FOR (n:Document|Unused{number}) ON EACH [n.text] "
            f"OPTIONS {{indexConfig: {{`fulltext.analyzer`: '{analyser}'}}}}"
        )
    workspace.cypher("CALL db.awaitIndexes()")
    causes = {row["REPORT_NUMBER"]: row["CAUSE"] for row in loaded}
    commonest = Counter(causes.values()).most_common(1)[0][0]
    shares: dict[str, list[float]] = {}
    for row in asked:
        question = opening(row["NARRATIVE"])
        found = workspace.cypher("CALL kg.diagnose($text)", text=question)
        cited = {"kg.diagnose": list(dict.fromkeys(i for r in found for i in r["documents"]))[:5]}
        for number, analyser in enumerate(ANALYSERS):
            hits = workspace.cypher(FULL_TEXT, index=f"words{number}", words=lucene(question))
            cited[f"full-text search, {analyser}"] = [hit["id"] for hit in hits]
        for name, ids in cited.items():
            shares.setdefault(name, []).append(sum(causes[i] == row["CAUSE"] for i in ids) / 5)
        shares.setdefault("the most common cause", []).append(row["CAUSE"] == commonest)
    print(f"{len(asked)} questions on {len(loaded):,} reports")
    for name, values in shares.items():
        print(f"{name}: {fmean(values):.1%}")


def phrases(part: str) -> list[list[str]]:
    lines = (DATA / "mwo2kg" / f"fmc_{part}.txt").read_text("utf-8").splitlines()
    return [line.rsplit(",", 1) for line in lines]


def modes(workspace: Scratch, part: str) -> None:
    sheet, headings = workspace.home / "modes.csv", ("term", "class", "preferred name")
    rows = ((phrase, "FailureMode", mode) for phrase, mode in phrases("train"))
    write_table(sheet, dict.fromkeys(headings, 20), rows)
    workspace.kg("ontology", "load", sheet)
    for name in dict.fromkeys(("dev", part)):
        right = [
            workspace.cypher("CALL kg.failureMode($phrase)", phrase=phrase)[0]["mode"] == mode
            for phrase, mode in phrases(name)
        ]
        print(f"{name}: {sum(right)} of {len(right)} phrases get the right mode")


def excavators(workspace: Scratch, _: str) -> None:
    workspace.kg("load", EXCAVATORS)
    with EXCAVATORS.open(encoding="utf-8") as file:
        # One row's cells are shifted, and it has no cost.
        total = fsum(float(r["Cost"] or 0) for r in csv.DictReader(file) if r["Cost"] != "PM01")
    items = workspace.rows("bad-actors")
    print(
        f"The file's cost is {total:,.2f}, and that by item {fsum(r['cost'] for r in items):,.2f}"
    )
    print(workspace.kg("bad-actors", "--limit", 5))
    print(workspace.kg("history", "left bucket cylinder", "--asset", "B"))


MEASURES = {measure.__name__: measure for measure in (diagnose, modes, excavators)}


@click.command()
@click.argument("name", type=click.Choice(list(MEASURES)))
@PART
def main(name: str, part: str) -> None:
    with scratch() as workspace:
        workspace.kg("starter")
        MEASURES[name](workspace, part)


if __name__ == "__main__":
    main()
