"""Commands that load, read and forget documents."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from graph_schema.plain.document import DEFAULT_SOURCE, Document
from graph_schema.plain.errors import KgError, counted, quoted
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import result_to_json
from kg_server.cli.cluster import ray_option, reading_client
from kg_server.cli.load_options import PATHS, Files, fail_for, read_files, table_options
from kg_server.cli.terminal import FILE, json_option, progress_bar, say, say_json, say_rows, tell
from kg_server.client import Client
from kg_server.readers.rows import Options

source_option = click.option(
    "--source", default=DEFAULT_SOURCE, metavar="NAME", help="Ids are unique within a source."
)
update_option = click.option(
    "--update", is_flag=True, help="Let texts replace those from other files."
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATHS)
@table_options
@source_option
@update_option
@ray_option
def load(
    files: tuple[Path, ...], options: Options, source: str, update: bool, ray: str | None
) -> None:
    """Add spreadsheets, reports or folders of them to the graph."""
    read, problems = read_files(files, options)
    with reading_client(ray) as client:
        load_files(client, read, source, update)
    fail_for(problems)


def load_files(client: Client, files: Files, source: str, update: bool) -> None:
    if not update:
        _check_across(files)
        for path, documents in files.items():
            client.load(documents, source, str(path), check_only=True)
    totals: Counter[str] = Counter()
    failures: list[str] = []
    unmatched: list[str] = []
    everything, sent = max(1, sum(map(len, files.values()))), 0
    with progress_bar() as progress:
        for path, documents in files.items():

            def report(
                stage: str, done: float, sent: int = sent, size: int = len(documents)
            ) -> None:
                progress(stage, (sent + done * size) / everything)

            reply = client.load(documents, source, str(path), update, progress=report)
            sent += len(documents)
            failures += reply.failures
            unmatched = list(reply.unmatched_tags)
            totals.update({f.name: v for f, v in reply.ListFields() if isinstance(v, int)})
    if totals["samples_removed"]:
        say(f"Removed the demo's {counted(totals['samples_removed'], 'sample')} first.")
    counts = ", ".join(f"{totals[name]:,} {name}" for name in ("new", "changed", "unchanged"))
    say(f"Loaded {counted(sent, 'document')}: {counts}.")
    if unmatched:
        tell([f"No asset node matches {quoted(unmatched, 5)}; `kg assets link` lists such tags."])
    if totals["pending"]:
        say(f"Pending: {counted(totals['pending'], 'document')}. {client.status().problem}".strip())
    if totals["failed"]:
        tell(failures[:5])
        raise KgError(
            f"{counted(totals['failed'], 'document')} could not be read; each has the reason in "
            "its kgError, and is tried again at the next load."
        )


def _check_across(files: Files) -> None:
    seen: dict[str, tuple[Path, Document]] = {}
    for path, documents in files.items():
        for document in documents:
            other, earlier = seen.setdefault(document.id, (path, document))
            if earlier.text != document.text:
                raise KgError(
                    f'{other} and {path} give "{document.id}" different texts; add --update to '
                    "keep the later one, or load each file with its own --source NAME."
                )


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=FILE, help="Read the documents in a file instead.")
@table_options
@json_option
def extract(text: str | None, file: Path | None, options: Options, as_json: bool) -> None:
    """Show what the active model finds in a text. Stores nothing."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either a text or --file FILE.")
    given = [("", text or "")]
    if file:
        given = [(d.id, d.text) for d in read_files((file,), options)[0][file.resolve()]]
    with Client.local() as client:
        for (key, _), reading in zip(given, client.extract(text for _, text in given), strict=True):
            if as_json:
                say_json(result_to_json(replace(reading, id=key)))
            else:
                if file:
                    say(f"\n{key}: {reading.text}")
                _show(reading)


def _show(reading: Reading) -> None:
    names = [f"{reading.name(m)} ({m.class_name})" for m in reading.mentions]
    say(f"Mentions: {', '.join(names) or 'none'}")
    say_rows(
        [
            {"head": names[s.head], "type": s.type, "tail": names[s.tail]}
            | {"confidence": f"{s.confidence:.2f}", "factuality": s.factuality}
            for s in reading.statements
        ]
    )


@click.command()
@click.argument("ids", nargs=-1, required=True)
@source_option
def forget(ids: tuple[str, ...], source: str) -> None:
    """Remove documents, and take back what they added."""
    with Client.local() as client:
        reply = client.forget(ids, source)
    say(f"Forgot {counted(reply.documents, 'document')}.")
    if reply.missing:
        raise KgError(
            f'The source "{source}" has no {quoted(reply.missing)}; check the id, or use --source.'
        )
