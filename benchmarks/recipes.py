"""The tables of docs/recipes.md: `python -m benchmarks.recipes TABLE [--part test]`."""

from dataclasses import replace

import click

from benchmarks.accuracy import PART
from benchmarks.runs import Run
from graph_schema.plain.parts import Part
from model_runtime.hardware import Hardware
from model_runtime.pretrained import SMALL
from model_runtime.recipes.registry import RECIPES

# Each corpus's encoder, and the passes over its examples that every recipe gets.
BUDGETS = {
    "maintie": (SMALL, 20),
    "bdci": ("google-bert/bert-base-chinese:2", 8),
    "weibo": ("", 12),
    "webnlg": (SMALL, 5),
    "tfh": (SMALL, 5),
}


def run(recipe: str, corpus: str, *without: Part) -> Run:
    encoder, passes = BUDGETS[corpus]
    whole = Run(corpus, without=without, recipe=recipe, passes=passes)
    return replace(whole, encoder=encoder) if RECIPES[recipe].pretrained else whole


_GAIN = Part.NODE_TRANSR, Part.PATH_TRANSR, Part.TERMS
TABLES = {
    **{corpus: [run(recipe, corpus) for recipe in RECIPES] for corpus in ("maintie", "bdci")},
    "kegi": [
        run("kegi", "maintie", *without)
        for without in ((), _GAIN, (*_GAIN, Part.GRAPH, Part.PATHS))
    ],
    "kewe-bert": [run("kewe-bert", "maintie"), run("kewe-bert", "maintie", Part.TERMS)],
    "mf-gcn": [run("mf-gcn", "weibo"), run("mf-gcn", "bdci"), run("mf-gcn", "bdci", Part.GRAPH)],
    "mprea": [
        run("mprea", corpus, *without)
        for corpus in ("webnlg", "tfh")
        for without in ((), (Part.ATTENTION, Part.FUSION))
    ],
}


@click.command()
@click.argument("table", type=click.Choice(TABLES))
@PART
def main(table: str, part: str) -> None:
    print(f"{table}, {part} part, {Hardware.detect()}")
    print("| Recipe | Data | Without | Mentions | Statements | Training | Documents a second |")
    for one in TABLES[table]:
        result = one.result(part, 0)
        scores = result.evaluation.comparison.scores
        print(
            f"| {one.recipe} | {one.corpus} | {', '.join(one.without)} | "
            f"{100 * scores.mentions.f1:.1f} | {100 * scores.statements.f1:.1f} | "
            f"{result.seconds / 60:.1f} min | {result.rate:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
