"""Users' rulings on which names are one entity."""

from collections.abc import Sequence

from graph_schema.plain.entity import Entity, Ruling
from graph_schema.plain.errors import KgError, quoted
from graph_schema.store.database import Database


def read_rulings(database: Database) -> tuple[int, dict[str, Ruling]]:
    """A number that each change raises, and the rulings by id, oldest first."""
    row = database.read("entities/rulings")[0]
    return row["naming"], {ruling["kgId"]: Ruling.from_json(ruling) for ruling in row["rulings"]}


def write_ruling(
    database: Database, keys: Sequence[str], ruling: Ruling | None, undo: str = ""
) -> str:
    """Add a ruling or undo one, and queue the documents that mention `keys`. Gives the new id."""
    row = ruling.to_json() if ruling else None
    return str(database.write("entities/rule", ruling=row, undo=undo, keys=list(keys))[0]["id"])


def find_entity(database: Database, name: str, spelling: bool = False) -> Entity:
    """The entity with this name or key, or with `spelling` one whose mention is so written."""
    found = [Entity(**row) for row in database.read("entities/find", name=name, spelling=spelling)]
    if not found:
        what = "mention is written" if spelling else "entity is named"
        raise KgError(f'No {what} "{name}"; check the name in the graph.')
    if len(found) > 1 and not spelling:
        raise KgError(
            f'Several entities are named "{name}"; give one of {quoted(e.key for e in found)}.'
        )
    return found[0]
