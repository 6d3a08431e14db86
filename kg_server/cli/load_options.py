"""The options that say how to read a table, which `load`, `extract` and `demo` share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError, counted, quoted
from kg_server.cli.terminal import tell
from kg_server.readers.columns import Roles
from kg_server.readers.documents import read_documents
from kg_server.readers.folders import files_in
from kg_server.readers.rows import Options

Files = dict[Path, list[Document]]
PATHS = click.Path(exists=True, path_type=Path)

_OPTIONS = (
    click.option("--text-column", multiple=True, metavar="C", help="The text. May be repeated."),
    click.option("--id-column", multiple=True, metavar="C", help="The id. May be repeated."),
    click.option("--asset-column", default="", metavar="C", help="Stored as `asset`."),
    click.option("--date-column", default="", metavar="C", help="Stored as `date`."),
    click.option("--cost-column", default="", metavar="C", help="Stored as `cost`."),
    click.option("--sheet", multiple=True, metavar="NAME", help="Read only this. May be repeated."),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2020."),
    click.option("--decimal", type=click.Choice([".", ","]), help="How to read 1,250."),
    click.option("--drop-duplicates", is_flag=True, help="Keep one of each set of equal rows."),
)


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes them to the command as one `options`."""

    @wraps(command)
    def gathered(drop_duplicates: bool, decimal: str, date_order: str, **others: Any) -> None:
        roles = Roles(**{role: others.pop(f"{role}_column") for role in vars(Roles())})
        ways = decimal or "", date_order or ""
        command(options=Options(roles, drop_duplicates, *ways, others.pop("sheet")), **others)

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def read_files(paths: tuple[Path, ...], options: Options) -> tuple[Files, list[str]]:
    """Every file's documents, and a sentence for each file in a folder that could not be read.

    A fault in a file that is named itself stops the command before it stores anything.
    """
    notes: list[str] = []
    problems: list[str] = []
    files: Files = {}
    for path in paths:
        for file in files_in(path, notes, problems) if path.is_dir() else [path]:
            said: list[str] = []
            try:
                documents = read_documents(file, options, said)
            except KgError as error:
                if file == path:
                    raise
                problems.append(str(error))
            else:
                files[file.resolve()] = documents
                notes += said
    tell(notes + problems)
    if paths and not files:
        raise KgError(f"There is no file in {quoted(map(str, paths))} that kegi can read.")
    return files, problems


def fail_for(problems: list[str]) -> None:
    """Ends a command that went on without some of a folder's files, which `read_files` has told."""
    if problems:
        raise KgError(f"{counted(len(problems), 'file')} could not be read; see above for why.")
