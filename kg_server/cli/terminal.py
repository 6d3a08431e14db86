"""Results on standard output, and progress and notes on standard error."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import click
from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars

from graph_schema.plain.progress import Progress

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")

_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(text: str) -> None:
    click.echo(printable(text))


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(printable(note), err=True)


def say_json(value: object) -> None:
    say(json.dumps(value, ensure_ascii=False, default=str))


def say_marked(text: str, marks: Iterable[tuple[int, int, str]]) -> None:
    """Each (start, end, label) as `[words](label)`, in colour on a terminal."""
    inserts: dict[int, str] = defaultdict(str)
    for start, end, label in sorted(set(marks), key=lambda mark: (mark[0], -mark[1])):
        colour = _COLOURS[crc32(label.encode()) % len(_COLOURS)]
        inserts[start] += click.style("[", fg=colour, bold=True, reset=False)
        inserts[end] = click.style(f"]({printable(label)})", fg=colour) + inserts[end]
    cuts = sorted({0, *inserts, len(text)})
    pieces = (inserts[a] + printable(text[a:b]) for a, b in pairwise([*cuts, len(text)]))
    click.echo("".join(pieces))


def say_rows(rows: Sequence[Mapping[str, object]], as_json: bool = False) -> None:
    """Columns that line up, with each row on one line so that `grep` finds it whole."""
    if as_json:
        for row in rows:
            say_json(row)
    elif rows:
        lines = [[_shown(x) for x in cells] for cells in (rows[0], *(r.values() for r in rows))]
        widths = [min(60, max(map(cell_len, column))) for column in zip(*lines, strict=True)]
        for cells in lines:
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(cells, widths, strict=True))
            say("  ".join(padded).rstrip())


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return printable(" ".join(text.split()))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and a line for each stage elsewhere."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    live = sys.stderr.isatty()
    bars = Bars(
        *columns,
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not live,
    )
    task = bars.add_task("", total=1, visible=False)

    def report(stage: str, done: float) -> None:
        if not live and printable(stage) != bars.tasks[0].description:
            tell([stage])
        bars.update(task, description=printable(stage), completed=done, visible=True)

    with bars:
        yield report
