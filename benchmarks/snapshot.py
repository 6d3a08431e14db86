"""A graph in a form that compares equal to one that was built another way."""

from graph_schema.store.database import Database

# What only records how a node got there.
_TRACES = {"edge", "kgFile", "kgRole", "kgTag", "kgIndexed", "kgMeaning", "kgRevision"}
_TRACES |= {"created"}
_NODES = "MATCH (n) WHERE NOT n:KgGraph RETURN labels(n), n {.*, kgMeaning: null}"
_EDGES = """
MATCH (a)-[r]->(b)
RETURN [coalesce(a.kgId, [(d)-[:HAS_MENTION]->(a) | d.kgId][0]), a.start, a.end, type(r),
        b.kgId, b.start, b.end], properties(r)"""


def snapshot(database: Database) -> tuple[list[str], list[str]]:
    """Every node and every edge."""
    with database.session() as session:
        nodes = sorted(
            repr((sorted(labels), sorted(p for p in held.items() if p[0] not in _TRACES)))
            for labels, held in session.run(_NODES)
        )
        edges = sorted(repr((ends, sorted(held.items()))) for ends, held in session.run(_EDGES))
    return nodes, edges
