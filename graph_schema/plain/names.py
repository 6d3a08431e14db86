"""How names are compared, and the keys that follow from them."""

import hashlib
import unicodedata

from graph_schema.plain.errors import KgError

LONGEST_NAME = 200


def normalise(name: str) -> str:
    """The name without differences of case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def entity_key(class_name: str, name: str) -> str:
    """The key of the entity with this class and name, as in `Component:seal`."""
    return f"{class_name.replace('%', '%25').replace(':', '%3A')}:{normalise(name)}"


def digest(text: str) -> str:
    """A 128-bit hash of the text, in hexadecimal."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def check_name(name: str, kind: str) -> str:
    """The name, if it can serve as a Neo4j label or edge type."""
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise KgError(
            f"{name[:60]!r} cannot name a {kind}: use 1 to {LONGEST_NAME} printable characters."
        )
    return name
