"""All that kegi made in a graph, as lines of JSON, and back."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC
from typing import Any

from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time
from pytz import timezone

from graph_schema.plain.errors import KgError
from graph_schema.plain.grouping import fill
from graph_schema.store.database import Database, Row, Transaction
from graph_schema.store.schema import check_format, prepare

_BATCH = 2_000_000  # characters of lines in a transaction


def _zoned(text: str, zone: str) -> DateTime:
    """The driver gives the offset Z as the zone "UTC", which Cypher takes for another value."""
    return DateTime.from_iso_format(text).as_timezone(UTC if zone == "UTC" else timezone(zone))


# A value that JSON lacks is written as {"": [its type, ...]}. No property has an empty name.
_TYPES: dict[str, Callable[..., object]] = {
    **{kind.__name__: kind.from_iso_format for kind in (Date, Time, DateTime)},
    **{kind.__name__: kind for kind in (CartesianPoint, WGS84Point)},
    "Zoned": _zoned,
    "Duration": lambda months, days, seconds, nanoseconds: Duration(
        months=months, days=days, seconds=seconds, nanoseconds=nanoseconds
    ),
    "bytes": bytes.fromhex,
}


def _plain(value: Any) -> Any:
    match value:
        case DateTime() if zone := getattr(value.tzinfo, "zone", None):
            return {"": ["Zoned", value.iso_format(), zone]}
        case Date() | Time() | DateTime():
            return {"": [type(value).__name__, value.iso_format()]}
        case Duration():
            return {"": ["Duration", *tuple(value)]}
        case Point():
            return {"": [type(value).__name__, list(value)]}
        case bytes() | bytearray():
            return {"": ["bytes", value.hex()]}
        case dict():
            return {key: _plain(item) for key, item in value.items() if item is not None}
        case list():
            return list(map(_plain, value))
    return value


def _parsed(line: bytes) -> Row:
    def typed(row: Row) -> object:
        return _TYPES[row[""][0]](*row[""][1:]) if "" in row else row

    return dict(json.loads(line, object_hook=typed))


def dump_graph(tx: Transaction) -> Iterator[bytes]:
    """The graph's own properties, with its format, and then each node with its outgoing edges."""
    for rows in ([tx.row("graph/lock")["graph"]], tx.stream("backup/nodes")):
        for row in rows:
            yield json.dumps(_plain(row), ensure_ascii=False).encode() + b"\n"


def check_restorable(database: Database, head: bytes) -> None:
    check_format(_parsed(head)["format"], "backup")
    if database.read("graph/owners")[0]["own"]:
        raise KgError(
            "This graph is not empty; restore into a new KG_HOME, or run `kg uninstall` first."
        )


def restore_graph(database: Database, lines: Callable[[], Iterable[bytes]]) -> None:
    """Into a graph that has nothing of kegi's. `lines` is read twice."""

    def batches() -> Iterator[list[Row]]:
        nodes = iter(lines())
        next(nodes)
        return (list(map(_parsed, batch)) for batch in fill(nodes, len, _BATCH))

    database.write("backup/index")
    database.write("graph/set", properties={"restoring": True})
    with database.locked() as tx:
        for rows in batches():
            database.write("backup/create_nodes", rows=[row | {"edges": None} for row in rows])
        for rows in batches():
            edges = [edge | {"id": row["id"]} for row in rows for edge in row["edges"]]
            database.write("backup/create_edges", rows=edges)
        while database.write("backup/release")[0]["released"]:
            pass
        tx.rows("graph/set", properties=_parsed(next(iter(lines()))) | {"restoring": None})
    database.write("backup/drop_index")
    prepare(database)
