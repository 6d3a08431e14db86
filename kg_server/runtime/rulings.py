"""Merging and splitting entities. Each stores a ruling, and has its documents read again."""

from graph_schema.plain.entity import Entity, Ruling
from graph_schema.plain.errors import KgError
from graph_schema.plain.names import normalise
from graph_schema.plain.progress import Progress
from graph_schema.store.database import Database
from graph_schema.store.entities import find_entity, read_rulings, write_ruling
from kg_server.runtime.jobs import Outcome
from kg_server.runtime.models import Models


class Rulings:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self._models = models

    def merge(self, name: str, into: str, progress: Progress) -> Outcome:
        subject, target = find_entity(self._database, name), find_entity(self._database, into)
        if subject.key in (self._now(target).key, target.kind_key):
            raise KgError(f'"{target.name}" already is "{subject.name}", or a kind of it.')
        ruling = Ruling("merge", subject.key, target)
        number = self._apply([subject.key], ruling, "", progress)
        return Outcome(
            f'"{subject.name}" is now "{target.name}". `kg entity undo {number}` undoes it.'
        )

    def split(self, spelling: str, progress: Progress) -> Outcome:
        whole = find_entity(self._database, spelling, spelling=True)
        target = Entity.named(whole.class_name, normalise(spelling))
        if target.key == whole.key:
            raise KgError(f'"{spelling}" is that entity\'s own name; split off another spelling.')
        number = self._apply([whole.key], Ruling("split", target.name, target), "", progress)
        return Outcome(
            f'"{spelling}" is no longer "{whole.name}". `kg entity undo {number}` undoes it.'
        )

    def undo(self, number: str, progress: Progress) -> Outcome:
        ruling = read_rulings(self._database)[1].get(number)
        if ruling is None:
            raise KgError(f'There is no ruling "{number}"; see `kg entity list`.')
        self._apply([self._now(ruling.target).key], None, number, progress)
        return Outcome(f"The {ruling.action} is undone.")

    def _now(self, entity: Entity) -> Entity:
        return self._models.require().model.names.merged(entity)

    def _apply(self, keys: list[str], ruling: Ruling | None, undo: str, progress: Progress) -> str:
        active = self._models.require()
        number = write_ruling(self._database, keys, ruling, undo)
        self._models.serve(active.name, active.model)
        self._models.wait_until_read(progress)
        return number
