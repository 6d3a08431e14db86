"""Kills a load again and again, and compares its graph with that of an undisturbed one."""

import os
from collections import Counter
from itertools import chain

import click

from benchmarks.faults.killing import load_with_kills, write_orders
from benchmarks.scratch import timed
from benchmarks.snapshot import snapshot
from benchmarks.speed.interfaces import serving
from benchmarks.speed.workloads import ENGLISH, made_orders
from kg_server.local.neo4j_server import open_database


@click.command()
@click.option("--orders", default=50_000, show_default=True)
@click.option("--kills", default=30, show_default=True)
@click.option("--heap", default="1g", show_default=True, help="Neo4j's, in both loads.")
@click.option("--seed", default=0, show_default=True)
def main(orders: int, kills: int, heap: str, seed: int) -> None:
    os.environ["KG_HEAP"] = heap
    texts = made_orders(orders)
    with serving(ENGLISH) as site:
        with timed("Undisturbed", orders):
            site.kg("load", write_orders(site.home / "orders.jsonl", texts))
        nodes, edges = wanted = snapshot(site.database)
    with serving(ENGLISH) as site:
        file, done = write_orders(site.home / "orders.jsonl", texts), []
        for kill in load_with_kills(site, lambda: site.kg("up"), file, kills, seed):
            print(kill, flush=True)
            done.append(kill)
        with timed("kg check"):
            site.kg("check")
        with timed("kg backup"):
            site.kg("backup", site.home / "backup.zip")
        with open_database(site) as database:
            found = snapshot(database)
    before, after = (Counter(chain(*graph)) for graph in (wanted, found))
    for sign, rows in ("-", before - after), ("+", after - before):
        for row in list(rows)[:20]:
            print(sign, row[:500])
    different = (before - after).total() + (after - before).total()
    lost = sum(kill.lost for kill in done)
    print(f"Kills within the load: {dict(Counter(k.victim for k in done if k.done < orders))}")
    print(f"Lost: {lost}. Of {len(nodes):,} nodes and {len(edges):,} edges, {different:,} differ.")
    if lost or different:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
