"""The files in a folder and those below it."""

import os
from pathlib import Path

from graph_schema.plain.errors import counted, quoted
from kg_server.readers.content import kind_of
from kg_server.readers.documents import KINDS, OUTDATED


def files_in(folder: Path, notes: list[str], problems: list[str]) -> list[Path]:
    """Those of a known kind, sorted. Hidden files and Office's lock files are not among them."""

    def refused(error: OSError) -> None:
        problems.append(f"{error.filename} cannot be read ({error.strerror}); check the folder.")

    found = []
    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    known = {path for path in found if kind_of(path) in (*KINDS, *OUTDATED)}
    if others := [kind_of(path) or path.name for path in found if path not in known]:
        notes.append(
            f"{folder}: passed over {counted(len(others), 'file')} that kegi does not read "
            f"({quoted(sorted(set(others)), 5)})."
        )
    return sorted(known)
