"""Documents with readings made by hand, so that an answer's right value is known."""

from dataclasses import replace
from functools import cache

from conftest import DATA

from graph_schema.ontology_files import parse_files
from graph_schema.plain.reading_json import result_to_json
from kg_server.starter.markup import parse_markup
from model_runtime.identity.naming import Namer
from model_runtime.identity.resolving import resolve
from model_runtime.segmentation import sentence_starts

KINDS = {"Equipment": "item", "Component": "item", "Fault": "fault", "Action": "action"}


@cache
def ontology():
    return parse_files([("ontology.ttl", (DATA / "ontology.ttl").read_text())])[0][0]


def read(markup, confidence=0.8):
    """What a model would give for a line in the starter's markup."""
    reading = parse_markup(markup)
    starts = tuple(sentence_starts(reading.text))
    mentions = [
        replace(m, sentence=sum(start <= m.start for start in starts) - 1) for m in reading.mentions
    ]
    statements = [
        replace(
            s,
            confidence=confidence,
            inferred=mentions[s.head].sentence != mentions[s.tail].sentence,
        )
        for s in reading.statements
    ]
    reading = replace(reading, mentions=mentions, statements=statements, sentences=starts)
    return resolve(reading, Namer(ontology(), KINDS), ontology().roles)


def tell(site, *orders):
    """Each is (id, asset, date, cost, markup). One transaction keeps the site's model out of it."""
    readings = [replace(read(*order[4:]), id=f"7:default:{order[0]}") for order in orders]
    documents = [
        {"id": key, "text": r.text, "columns": {"asset": asset, "date": date, "cost": cost}}
        for (key, asset, date, cost, *_), r in zip(orders, readings, strict=True)
    ]

    def write(tx):
        active = tx.row("models/active")
        tx.rows("documents/store", documents=documents, source="default", file=None)
        rows = list(map(result_to_json, readings))
        tx.rows("readings/write", readings=rows, model=active["name"], naming=active["naming"])

    site.database.transact(write)
