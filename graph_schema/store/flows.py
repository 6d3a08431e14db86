"""The procedures of `cypher/flows.json`, run over Bolt for a server that has no plugin."""

import json
from collections.abc import Callable
from functools import cache

from graph_schema.resource import resource
from graph_schema.store.database import Database, Row, Transaction

Ask = Callable[[str, Row], Row]  # a method of the runtime and its request, as JSON


@cache
def flows_text() -> str:
    return (resource("cypher") / "flows.json").read_text("utf-8")


def run_flow(database: Database, ask: Ask, name: str, /, **given: object) -> list[Row]:
    """The rows of the last step. A value of None takes its default, as in Cypher.

    The columns of each query are parameters of the later ones. A step that begins with a capital
    sends `request` to that method of the runtime, and gives `reply`.
    """
    flow = json.loads(flows_text())[name]
    *steps, last = flow["steps"]

    def run(tx: Transaction) -> list[Row]:
        values: Row = given | {k: v for k, v in flow["options"].items() if given.get(k) is None}
        values |= flow.get("values", {})
        for step in steps:
            if step[0].isupper():
                values["reply"] = ask(step, values["request"])
            else:
                for row in tx.rows(step, **values):
                    values |= row
        return tx.rows(last, **values)

    return database.transact(run, writes=flow.get("writes", False))
