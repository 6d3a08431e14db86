"""A workspace's graph and models as one zip file, which holds data only."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zlib import error as ZlibError

from graph_schema.plain.drafts import drafted
from graph_schema.plain.errors import KgError
from graph_schema.store.database import Database
from graph_schema.store.dump import check_restorable, dump_graph, restore_graph
from graph_schema.store.schema import check_usable
from kg_server.model_archive import FILES, extract

GRAPH = "graph.jsonl"


def back_up(database: Database, models: Path, path: Path) -> list[str]:
    """Gives the names of the graph's models that the workspace has no folder for."""
    check_usable(database)
    path.touch(0o600)
    with database.locked() as tx, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        with archive.open(GRAPH, "w", force_zip64=True) as file:
            file.writelines(dump_graph(tx))
        names = [row["name"] for row in tx.rows("models/list")]
        held = {folder.name for folder in models.glob("*")}.intersection(names)
        for name in sorted(held):
            for part in FILES:
                how = ZIP_STORED if part.endswith(".safetensors") else None
                archive.write(models / name / part, f"models/{name}/{part}", how)
    return [name for name in names if name not in held]


def restore(database: Database, models: Path, path: Path) -> None:
    """Nothing is written unless the whole file is sound, and the workspace has room for it."""
    try:
        with ZipFile(path) as archive:

            def lines() -> Iterator[bytes]:
                with archive.open(GRAPH) as file:
                    yield from file

            check_restorable(database, next(lines()))
            if archive.testzip():
                raise BadZipFile
            names = set(re.findall(r"(?m)^models/([\w-]+)/", "\n".join(archive.namelist())))
            if taken := [models / name for name in names if (models / name).exists()]:
                raise KgError(f"{taken[0]} exists; move it away, or restore into a new KG_HOME.")
            models.mkdir(0o700, exist_ok=True)
            try:
                for name in names:
                    with drafted(models / name) as folder:
                        folder.mkdir()
                        extract(archive, [f"models/{name}/{part}" for part in FILES], folder)
                restore_graph(database, lines)
            except BaseException:
                for name in names:
                    shutil.rmtree(models / name, ignore_errors=True)
                raise
    except (BadZipFile, KeyError, ZlibError, StopIteration, ValueError) as error:
        raise KgError(f"{path} is no whole backup; make it with `kg backup`.") from error
