"""The tables of docs/accuracy.md: `python -m benchmarks.accuracy TABLE [--part test]`."""

from dataclasses import replace
from statistics import fmean, median, stdev

import click

from benchmarks.runs import Result, Run
from graph_schema.plain.parts import Part
from model_runtime.evaluation import calibration_error
from model_runtime.hardware import Hardware
from model_runtime.pretrained import SMALL
from model_runtime.recipes.default import Default
from model_runtime.scoring import Score

PLAIN = tuple(sorted(Default.parts - {Part.MASKING, Part.AVERAGING}))
PART = click.option("--part", type=click.Choice(["dev", "test"]), default="dev", show_default=True)


def few(corpus: str) -> dict[str, Run]:
    return {
        "100 examples": Run(corpus, 100),
        "200 examples, plain": Run(corpus, 200, PLAIN),
    }


def ablations(default: Run) -> dict[str, Run]:
    """KEGI's three. The first of them is the default itself."""
    whole = replace(default, adding=(Part.NODE_TRANSR,))
    parts = (Part.NODE_TRANSR, Part.PATH_TRANSR, Part.PATHS)
    return {"whole": whole} | {f"without {p}": replace(whole, without=(p,)) for p in parts}


_BC5CDR = Run("bc5cdr", encoder=SMALL, effort=0.4, gold_mentions=True)
TABLES = {
    "maintie": {"5 classes": Run("maintie")},
    "maintie-224": {"224 classes": Run("maintie-224")},
    "maintie-few": few("maintie"),
    "bdci-few": few("bdci"),
    "bdci": {"all examples": Run("bdci")},
    "bc5cdr": {
        "gold mentions": _BC5CDR,
        "gold mentions, plain": replace(_BC5CDR, without=PLAIN),
        "end to end": replace(_BC5CDR, gold_mentions=False),
    },
    "maintie-ablations": ablations(Run("maintie-224", encoder=SMALL)),
    "biored-ablations": ablations(replace(_BC5CDR, corpus="biored")),
}
HEADINGS = "Run | Mentions | Statements | Triples | Across sentences | Seeds | Encoder | Training"


def results(run: Run, part: str, seeds: int) -> list[Result]:
    """A run on all of BDCI takes over 15 minutes, and is not repeated."""
    return [run.result(part, seed) for seed in range(1 if run == Run("bdci") else seeds)]


def line(name: str, found: list[Result]) -> str:
    def f1(scores: list[Score]) -> str:
        values = [100 * score.f1 for score in scores]
        if not scores[0].labelled:
            return ""
        return f"{fmean(values):.1f}" + (f" ± {stdev(values):.1f}" if values[1:] else "")

    scores = [
        [*r.evaluation.overall.values(), r.evaluation.tables["sentences"]["across"]] for r in found
    ]
    cells = [f1(list(column)) for column in zip(*scores, strict=True)]
    minutes = median(result.seconds for result in found) / 60
    return " | ".join([name, *cells, str(len(found)), found[0].encoder, f"{minutes:.1f} min"])


def calibration(part: str, seeds: int) -> None:
    claims = {
        name: [
            claim
            for result in results(Run(name), part, seeds)
            for claim in result.evaluation.comparison.statements
        ]
        for name in ("maintie", "bdci")
    }
    for name, pooled in (claims | {"both": claims["maintie"] + claims["bdci"]}).items():
        print(f"{name}: {calibration_error(pooled):.3f} over {Score.of(pooled).found:,} statements")


@click.command()
@click.argument("table", type=click.Choice([*TABLES, "calibration"]))
@PART
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--encoder", help="In place of the one that `kg train` or the table chooses.")
def main(table: str, part: str, seeds: int, encoder: str | None) -> None:
    """Print F1 as the mean and standard deviation over the seeds."""
    print(f"{table}, {part} part, {Hardware.detect()}")
    if table == "calibration":
        calibration(part, seeds)
        return
    print(f"| {HEADINGS} |")
    for name, run in TABLES[table].items():
        run = replace(run, encoder=encoder or run.encoder)
        print(f"| {line(name, results(run, part, seeds))} |", flush=True)


if __name__ == "__main__":
    main()
