"""The text of the queries in `cypher/`."""

import re
from functools import cache

from graph_schema.resource import resource

_INCLUDE = re.compile(r"^[ \t]*//include (\w+)$", re.MULTILINE)


@cache
def query(name: str) -> str:
    """`cypher/NAME.cypher`, with each `//include PART` line replaced by `cypher/parts/PART`."""
    text = (resource("cypher") / f"{name}.cypher").read_text("utf-8")
    return _INCLUDE.sub(lambda line: query(f"parts/{line[1]}"), text)


def query_names() -> list[str]:
    files = resource("cypher").glob("*/*.cypher")
    return sorted(f"{f.parent.name}/{f.stem}" for f in files if f.parent.name != "parts")
