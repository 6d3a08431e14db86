"""The nodes' keys and indexes, and the graph's format version.

Only nodes that the product made have a `kgId`, so these constraints never bind a user's own
`Document` or `Entity` nodes. Queries are in `cypher/`: neomodel only declares and installs.
"""

import re
from io import StringIO

from neomodel import BooleanProperty, StringProperty, StructuredNode, db, get_config

from graph_schema.plain.errors import KgError
from graph_schema.store.database import Database

FORMAT = 1
# The names that neomodel gives, and those in cypher/.
_OWN_INDEX = re.compile(
    r"(constraint_unique|index)_([A-Za-z]+_kg(Id|State|Role|Tag|Indexed)|KgFact_known)"
    r"|kg(AssetDay|DocumentWords|EntityWords|EntityMeaning|Restoring)"
)


class Keyed(StructuredNode):
    __abstract_node__ = True
    key = StringProperty(db_property="kgId", unique_index=True)


class KgGraph(Keyed):
    """The one node that writers lock. It holds the format version."""


class KgFact(Keyed):
    """The tally behind a fact's edge."""

    known = BooleanProperty(index=True)


class KgOntologyPart(Keyed):
    """What one file gave to the ontology."""


class KgRuling(Keyed):
    """A user's merge or split."""


class Document(Keyed):
    state = StringProperty(db_property="kgState", index=True)


class KgTag(Keyed):
    """Leads from an asset's tag to the user's nodes for it."""


class Entity(Keyed):
    role = StringProperty(db_property="kgRole", index=True)
    tag = StringProperty(db_property="kgTag", index=True)
    indexed = BooleanProperty(db_property="kgIndexed", index=True)


class Verdict(Keyed): ...


class Class(Keyed): ...


class RelationType(Keyed): ...


class Term(Keyed): ...


class Example(Keyed): ...


class Model(Keyed): ...


def check_format(number: int | None, what: str) -> None:
    if (number or FORMAT) > FORMAT:
        raise KgError(f"This {what} was written by a newer kegi; upgrade kegi to open it.")


def check_usable(database: Database) -> None:
    stamp = database.read("graph/format")[0]
    check_format(stamp["format"], "graph")
    if stamp["restoring"]:
        raise KgError("A restore has not ended; if it died, run `kg uninstall`, and restore again.")


def prepare(database: Database) -> None:
    """Make a database ready for use, or refuse one that cannot be used."""
    check_usable(database)
    get_config().database_name = database.server.database
    db.set_connection(driver=database.driver)
    for node in Keyed.__subclasses__():
        db.install_labels(node, stdout=StringIO())  # it prints each rule that exists already
    for row in database.read("graph/indexes"):
        db.cypher_query(f"CYPHER 5 {row['command']}")
    database.write("graph/set", properties={"format": FORMAT})


def remove_all(database: Database) -> None:
    """Delete kegi's nodes with their edges, and its constraints and indexes."""
    while database.write("graph/remove")[0]["removed"]:
        pass
    database.write("graph/unstamp")
    with database.session() as session:
        for row in database.read("graph/schema"):
            if _OWN_INDEX.fullmatch(row["name"]):
                session.run(
                    f"DROP {'CONSTRAINT' if row['constraint'] else 'INDEX'} {row['name']}"
                ).consume()
