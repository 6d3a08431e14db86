"""The workspace's models: folders on disk, nodes in the graph, and the active one in memory."""

import json
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from graph_schema.plain.drafts import DRAFT
from graph_schema.plain.errors import KgError, NotReadyError, near_match
from graph_schema.plain.progress import Progress
from graph_schema.store.database import Database, Row
from graph_schema.store.documents import requeue_outdated
from graph_schema.store.entities import read_rulings
from graph_schema.store.schema import prepare
from kg_server.model_archive import FACTS, INCOMING
from kg_server.runtime.ray_driver import Source
from model_runtime.hardware import Hardware
from model_runtime.model import Model
from model_runtime.model_folder import load_model, save_model

RECORDED = ("recipe", "encoder", "examples", "mentionF1", "statementF1")


@dataclass(frozen=True)
class Active:
    name: str
    model: Model
    naming: int  # which state of the users' rulings the model follows
    source: Source


class Models:
    def __init__(self, database: Database, folder: Path, hardware: Hardware) -> None:
        self._database = database
        self._folder = folder
        self._changing = RLock()
        self.hardware = hardware
        self.active: Active | None = None
        self.problem = (
            "No model is active yet; run `kg starter`, or `kg labels load FILE` and `kg train`."
        )

    def resume(self) -> None:
        """Load the model that the graph marks as active, and drop what a crash left half saved."""
        for draft in self._folder.glob(f"{DRAFT}*"):
            shutil.rmtree(draft)
        if name := self._database.read("models/active")[0]["name"]:
            try:
                self.use(name)
            except KgError as error:
                self.problem = str(error)

    def require(self) -> Active:
        if self.active is None:
            raise NotReadyError(self.problem)
        return self.active

    def add(self, model: Model, facts: Row) -> str:
        """Save the model under the next free name, and give that name."""
        taken = {*self._names(), *(path.name for path in self._folder.glob("*"))}
        name = next(n for i in range(len(taken) + 1) if (n := f"model-{i + 1}") not in taken)
        save_model(model, self._folder / name)
        self._database.write("models/add", model=facts | {"name": name})
        return name

    def adopt(self, name: str, folder: Path, facts: Row) -> None:
        """Copy a saved model in, unless it is here."""
        if not (self._folder / name).exists():
            save_model(load_model(folder, self.hardware), self._folder / name)
        if name not in self._names():
            self._database.write("models/add", model=facts | {"name": name})

    def incoming(self, name: str) -> tuple[Model, Row]:
        """A model that `kg model import` has unpacked, and what to record of it."""
        folder = next((f for f in (self._folder / INCOMING).glob("*") if f.name == name), None)
        if folder is None:
            raise KgError(f'models/{INCOMING} has no folder "{name}"; use `kg model import FILE`.')
        try:
            model = load_model(folder, self.hardware)
            facts = json.loads((folder / FACTS).read_bytes())
            return model, {k: facts[k] for k in RECORDED if isinstance(facts[k], str | int | float)}
        except (LookupError, TypeError, ValueError, RuntimeError) as error:
            raise KgError(f"The model is damaged ({error!r:.200}); export it again.") from error

    def use(self, name: str) -> None:
        """Make a model active, and queue the documents that another one read."""
        if name not in (names := self._names()):
            raise KgError(
                f'There is no model "{name}"{near_match(name, names)}; see `kg model list`.'
            )
        model = load_model(self._folder / name, self.hardware)
        with self._changing:
            self._database.write("models/activate", name=name)
            self.serve(name, model)
        requeue_outdated(self._database, name)

    def serve(self, name: str, model: Model) -> None:
        """Read with this model from now on, under the rulings that the graph has."""
        with self._changing:
            naming, rulings = read_rulings(self._database)
            source = Source(self._folder / name, tuple(rulings.values()))
            self.active = Active(name, model.with_rulings(source.rulings), naming, source)

    def follow_graph(self) -> None:
        """Agree with the graph again, if a user has emptied it or another runtime has changed it.

        Until they agree, no reading counts as done.
        """
        with self._changing:
            active, marked = self.require(), self._database.read("models/active")[0]
            if marked["name"] is None:
                prepare(self._database)
                self.adopt(active.name, self._folder / active.name, {})
            if marked["name"] != active.name:
                self.use(marked["name"] or active.name)
            elif marked["naming"] != active.naming:
                self.serve(active.name, active.model)

    def wait_until_read(self, progress: Progress) -> int:
        """Wait until no document is pending. Gives how many were."""
        total = 0
        while left := self._database.read("documents/count_pending")[0]["pending"]:
            total = max(total, left)
            progress("Reading the documents", 1 - left / total)
            time.sleep(0.25 + left / 100_000)
        return total

    def _names(self) -> list[str]:
        return [row["name"] for row in self._database.read("models/list")]
