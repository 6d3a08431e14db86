"""`kg review`."""

import sys
from getpass import getuser
from pathlib import Path

import click

from graph_schema.plain.errors import KgError, counted
from kg_server.cli.documents import source_option
from kg_server.cli.flows import Row, flow, limit_option, scope_options
from kg_server.cli.terminal import (
    FILE,
    json_option,
    overwrite_option,
    printable,
    say,
    say_rows,
    tell,
)
from kg_server.review_sheet import EDITABLE, read_review, write_review
from kg_server.sheets import new_file

_KEYS = "a accept, r reject, c correct, n add a new one, s skip, u undo, q quit"
_by_option = click.option("--by", metavar="NAME", help="Who judges.  [default: your login]")


def _judge(judged: list[Row], by: str | None) -> list[Row]:
    return flow("review.judge", judged=judged, by=by, user=getuser())


@click.group(invoke_without_command=True)
@scope_options
@limit_option
@_by_option
@click.pass_context
def review(context: click.Context, /, by: str | None, **options: object) -> None:
    """Judge the statements that would teach the model most, a key at a time."""
    if context.invoked_subcommand:
        return
    waiting = flow("review.next", **options)[::-1]
    done: list[tuple[Row, str]] = []
    while waiting and (key := _ask(waiting[-1])) != "q":
        try:
            if key == "u" and done:
                row, number = done.pop()
                flow("review.undo", id=number)
                waiting += [row] * (row is not waiting[-1])
            elif key == "s":
                waiting.pop()
            elif key in ("a", "r", "c", "n"):
                verdicts = _judge([_verdict(key, waiting[-1]["statement"])], by)
                done.append((waiting[-1] if key == "n" else waiting.pop(), verdicts[-1]["id"]))
        except KgError as error:
            tell([str(error)])
    say(f"Recorded {counted(len(done), 'verdict')}." + " `kg train` learns from them." * bool(done))


def _ask(row: Row) -> str:
    s = row["statement"]
    say(f"\n{row['document']}: {row['evidence']}")
    say(
        f"  {s['head']} ({s['headClass']})  {s['type']}  {s['tail']} ({s['tailClass']})"
        f"  {s['factuality']}, {row['confidence']:.2f}"
    )
    tell([f"  {_KEYS}"])
    key = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "q"
    return key.strip().lower()


def _verdict(key: str, statement: Row) -> Row:
    if key in ("a", "r"):
        return {"statement": statement, "accepted": key == "a"}
    shown = {name: printable(statement[name]) if key == "c" else "" for name in EDITABLE}
    given = {name: click.prompt(f"  {name}", shown[name], err=True) for name in EDITABLE}
    changes = {name: text for name, text in given.items() if text != shown[name]}
    if key == "c":
        return {"statement": statement, "changes": changes}
    where = {name: statement[name] for name in ("document", "source")}
    return {"statement": where | changes, "accepted": True}


@review.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@scope_options
@limit_option
@overwrite_option
def export_sheet(file: Path, limit: int | None, overwrite: bool, **options: object) -> None:
    """Write them to an Excel or CSV file, with a column for your verdicts."""
    rows = flow("review.next", limit=limit or 200, **options)
    with new_file(file, overwrite) as draft:
        write_review(rows, draft)
    say(f"Wrote {counted(len(rows), 'statement')}. Fill in the verdicts, and `kg review import`.")


@review.command("import")
@click.argument("file", type=FILE)
@source_option
@_by_option
def import_sheet(file: Path, source: str, by: str | None) -> None:
    """Record the verdicts in such a file, all or none."""
    verdicts = _judge(read_review(file, source), by)
    say(f"The graph has the file's {counted(len({v['id'] for v in verdicts}), 'verdict')}.")


@review.command("list")
@json_option
def list_verdicts(as_json: bool) -> None:
    """List the verdicts, with who gave each and when."""
    say_rows(flow("review.list"), as_json)


@review.command()
@click.argument("number", metavar="ID")
def undo(number: str) -> None:
    """Take back a verdict."""
    [row] = flow("review.undo", id=number)
    say(f"The verdict on {row['document']} is undone.")
