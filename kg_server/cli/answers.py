"""Commands that answer questions. With `--json`, each gives its procedure's rows."""

from itertools import groupby

import click

from graph_schema.plain.errors import counted
from kg_server.cli.flows import Row, flow, limit_option, scope_options
from kg_server.cli.terminal import json_option, say, say_rows, tell

_HEADINGS = {
    "cause": "Causes",
    "fix": "Fixes",
    "tried": "Tried without success",
    "seen": "Cases",
    "followed": "Work that followed on the asset (sequence only: it may be unrelated)",
}


def _show(rows: list[Row], as_json: bool, nothing: str, *hidden: str) -> None:
    if not rows:
        tell([nothing])
    if not as_json:
        rows = [{k: _cell(v) for k, v in row.items() if k not in hidden} for row in rows]
    say_rows(rows, as_json)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else f"{value:,.2f}" if isinstance(value, float) else str(value)


@click.command()
@click.argument("text")
@scope_options
@limit_option
@json_option
def diagnose(text: str, as_json: bool, **options: object) -> None:
    """Rank the likely causes and fixes of a symptom."""
    rows = flow("diagnose", text=text, **options)
    if as_json or not rows:
        _show(rows, as_json, "No document has that symptom or those words.")
        return
    for heading, group in groupby(rows, lambda r: _HEADINGS.get(r["status"], _HEADINGS[r["kind"]])):
        say(heading)
        for row in group:
            status = row["status"] if row["status"] in ("confirmed", "possible") else ""
            notes = "; ".join(filter(None, [status, row["found"], row["basis"]]))
            chain = " <- ".join(row["chain"]) or row["name"] or counted(row["support"], "order")
            say(f"  {chain}  ({notes})")
            more = row["support"] - len(row["documents"])
            cited = ", ".join(row["documents"]) + f" and {more:,} more" * (more > 0)
            say(f'    {cited}: "{" ".join(row["evidence"].split())}"')


@click.command()
@click.argument("text")
@scope_options
@limit_option
@json_option
def search(text: str, as_json: bool, **options: object) -> None:
    """Find entities and documents by words and by meaning."""
    rows = flow("search", text=text, **options)
    _show([{k: v for k, v in r.items() if k != "node"} for r in rows], as_json, "Nothing matches.")


@click.command()
@click.argument("head")
@click.argument("relation", metavar="TYPE")
@click.argument("tail")
@scope_options
@limit_option
@json_option
def explain(head: str, relation: str, tail: str, as_json: bool, **options: object) -> None:
    """Show the sentences behind a fact."""
    rows = flow("explain", fact={"head": head, "type": relation, "tail": tail}, **options)
    _show(rows, as_json, "No document states that.", "source", "inferred")


@click.command()
@click.argument("item")
@click.option("--action", metavar="WORD", help='Only this work on it, such as "replace".')
@scope_options
@limit_option
@json_option
def history(item: str, as_json: bool, **options: object) -> None:
    """List the documents about an item, newest first."""
    rows = flow("history", text=item, **options)
    found = rows if as_json else [row for row in rows if row["document"]]
    _show(found, as_json, f'No document is about "{item}".', "source", "total", "leftOut")
    if rows and rows[0]["total"] > len(rows):
        tell([f"These are the newest {len(rows):,} of {rows[0]['total']:,}; --limit shows more."])
    if rows and (near := [f"{x['name']} ({x['documents']:,})" for x in rows[0]["leftOut"]]):
        tell([f"Left out: {', '.join(near)}."])


@click.command("bad-actors")
@click.option("--by", type=click.Choice(["item", "kind", "asset"]), help="[default: item]")
@scope_options
@limit_option
@json_option
def bad_actors(limit: int | None, as_json: bool, **options: object) -> None:
    """Rank items or assets by cost, and then by orders."""
    _show(flow("badActors", **options)[:limit], as_json, "There are no documents.")


@click.command("failure-modes")
@scope_options
@json_option
def failure_modes(as_json: bool, **options: object) -> None:
    """Count the orders by asset and failure mode."""
    _show(flow("failureModes", **options), as_json, "No document affirms a fault.")


@click.command("time-between-failures")
@click.option("--by", type=click.Choice(["asset", "item"]), help="[default: asset]")
@scope_options
@limit_option
@json_option
def time_between_failures(as_json: bool, **options: object) -> None:
    """Give the mean days between failures, by asset or by each of its items."""
    _show(flow("timeBetweenFailures", **options), as_json, "Nothing has failed on two days.")


@click.group()
def assets() -> None:
    """Your own asset nodes."""


@assets.command()
@click.option("--label", help="Their label, such as Asset.")
@click.option("--key", help="The property that holds the tag.")
@click.option("--parent", metavar="EDGE", help="The edge from an asset to its parent, or")
@click.option("--child", metavar="EDGE", help="the edge from an asset to its child.")
@json_option
def link(as_json: bool, **options: object) -> None:
    """Link documents and tags to them, and list the tags that match none."""
    _show(flow("assets.link", **options), as_json, "Each tag matches an asset.")


COMMANDS = (diagnose, search, explain, history, bad_actors, failure_modes, time_between_failures)
