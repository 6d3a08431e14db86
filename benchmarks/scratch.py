"""Throwaway workspaces, driven through the `kg` command as a user would."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graph_schema.store.database import Database
from kg_server.local.neo4j_server import open_database
from kg_server.local.workspace import Workspace


class Scratch(Workspace):
    def kg(self, *arguments: object) -> str:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")}
        command = [sys.executable, "-m", "kg_server.cli.main", *map(str, arguments)]
        environment["KG_HOME"] = str(self.home)
        return subprocess.check_output(command, env=environment, text=True)

    def rows(self, *arguments: object) -> list[Any]:
        return [json.loads(line) for line in self.kg(*arguments, "--json").split("\n")[:-1]]

    def cypher(self, query: str, /, **parameters: object) -> list[dict[str, Any]]:
        with self.database.session() as session:
            return [dict(record) for record in session.run(query, parameters)]

    @cached_property
    def database(self) -> Database:
        return open_database(self)

    def file(self, name: str, rows: Iterable[object]) -> Path:
        """A JSON Lines file in the workspace."""
        path = self.home / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        return path


@contextmanager
def scratch(copy_of: Path | None = None) -> Iterator[Scratch]:
    """A running workspace: an empty one, or a copy of one that is down."""
    with TemporaryDirectory() as folder:
        if copy_of:
            shutil.copytree(copy_of, folder, dirs_exist_ok=True)
        workspace = Scratch(Path(folder))
        try:
            workspace.kg("up")
            yield workspace
        finally:
            workspace.kg("down")


@contextmanager
def timed(what: str, documents: int = 0) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    rate = f", {documents / seconds:,.0f} documents a second" if documents else ""
    print(f"{what}: {seconds:.1f} s{rate}", flush=True)
