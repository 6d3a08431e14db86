"""Asks each answer once, so that no user waits while Neo4j plans it or an encoder loads."""

from collections.abc import Iterator
from contextlib import suppress

from graph_schema.plain.errors import KgError
from graph_schema.store.database import Database
from graph_schema.store.flows import Ask, run_flow

FEWEST = 1000  # documents. Whoever has fewer is trying things out, and needs the processor.
_FLOWS = ["diagnose", "search", "history", "explain", "badActors", "timeBetweenFailures"]
_FLOWS += ["failureModes", "ontology.similar", "review.next"]


def warming(database: Database, ask: Ask) -> Iterator[bool]:
    """Each step asks one thing and gives True, or gives False.

    It starts again when the graph has doubled, which is about when Neo4j plans anew.
    """
    fewest = FEWEST
    while True:
        for sample in database.read("answers/sample", fewest=fewest):
            fewest = 2 * sample["documents"]
            for asset in dict.fromkeys([None, sample["asset"]]):
                for name in _FLOWS:
                    text = sample["class"] if name == "ontology.similar" else sample["fact"]["tail"]
                    with suppress(KgError):
                        run_flow(database, ask, name, text=text, fact=sample["fact"], asset=asset)
                    yield True
        yield False
