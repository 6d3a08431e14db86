"""The command that scores the active model."""

from pathlib import Path

import click

from graph_schema.plain.errors import KgError, counted
from graph_schema.plain.names import normalise
from kg_server.cli.load_options import PATHS
from kg_server.cli.models import read_example_files
from kg_server.cli.terminal import json_option, progress_bar, say, say_json, say_rows, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from model_runtime.evaluation import Evaluation, labelled_facts
from model_runtime.scoring import Comparison, Score


@click.command()
@click.argument("file", type=PATHS)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with plots, confusion matrices and the worst errors.",
)
@json_option
def evaluate(file: Path, report: Path | None, as_json: bool) -> None:
    """Score the active model on the examples in a file."""
    from graph_schema.store.examples import read_examples
    from kg_server.local.neo4j_server import open_database
    from kg_server.report.page import render

    if report and report.suffix.lower() not in (".html", ".htm"):
        raise KgError(f"The report is a web page; name it {report.stem}.html, not {report.name}.")
    if report and not report.parent.is_dir():
        raise KgError(f"There is no folder {report.parent} for the report; make it first.")
    examples, readings = read_example_files(file), []
    with Client.local() as client, progress_bar() as progress:
        for reading in client.extract(example.text for example in examples):
            readings.append(reading)
            progress("Reading the examples", len(readings) / len(examples))
    with open_database(Workspace.current()) as database:
        stored = read_examples(database)
    texts = {normalise(example.text) for example in stored}
    if known := sum(normalise(example.text) in texts for example in examples):
        tell(
            [
                f"The stored examples hold {known:,} of these {counted(len(examples), 'text')}. A "
                "model that learnt from them scores higher here than it will on new texts."
            ]
        )

    evaluation = Evaluation(Comparison.of(examples, readings), labelled_facts(stored))
    if report:
        report.write_text(render(evaluation, f"Scores on {file.name}"), "utf-8")
    if as_json:
        say_json(evaluation.to_json())
        return
    for heading, scores in ({"": evaluation.overall} | evaluation.tables).items():
        if scores:
            say_rows([{heading: name, **_cells(score)} for name, score in scores.items()])
            say("")
    say(evaluation.summary)


def _cells(score: Score) -> dict[str, object]:
    return {k: f"{v:.1%}" if isinstance(v, float) else v for k, v in score.to_json().items()}
