"""The guide and the style that Neo4j Browser fetches when a user logs in."""

import json
import time
from collections.abc import Callable
from colorsys import hls_to_rgb

from graph_schema.resource import resource
from graph_schema.store.database import Database

_GOLDEN = 0.618034  # steps of this round the hues keep any number of them apart
_USUAL_HUES = {"Fault": 0.01, "Action": 0.33, "Equipment": 0.6, "Component": 0.52}


def browser_pages(database: Database, path: str) -> dict[str, Callable[[], tuple[str, str]]]:
    """Each page's type and text, by its address."""

    def read(name: str) -> str:
        return (resource("cypher") / "browser" / name).read_text("utf-8")

    def style() -> tuple[str, str]:
        rules = json.loads(read("style.json"))
        others = [r["label"] for r in database.read("browser/classes")]
        others = [label for label in others if label not in _USUAL_HUES]
        hues = {label: (0.13 + i * _GOLDEN) % 1 for i, label in enumerate(others)} | _USUAL_HUES
        for label, hue in hues.items():
            colour = "#" + "".join(f"{round(255 * x):02X}" for x in hls_to_rgb(hue, 0.74, 0.75))
            rules["node." + label.replace(".", "\\.")] = {"color": colour, "caption": "{name}"}
        return "application/json", json.dumps(rules)

    def guide() -> tuple[str, str]:
        time.sleep(1)  # Browser asks for both at once, and shows the later one on top
        return "text/html", read("guide.html")

    # Browser takes a style's address for one only if it has a dot.
    return {f"{path}/guide": guide, f"{path}/style.json": style}
