"""JSON Lines, and JSON that holds an object or a list of them."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError
from kg_server.readers.table import Table, cleaned

_SPACE = re.compile(r"[\s,]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Examples and results can be loaded as documents, without their labels.
_LABELS = ("mentions", "statements", "sentences", "complete")


def json_objects(name: str, text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line that it starts on."""
    decoder = json.JSONDecoder()
    text = re.sub(r"\r\n?", "\n", text).rstrip()
    listed = text.lstrip().startswith("[") and text.endswith("]")
    line, counted, at = 1, 0, text.index("[") + 1 if listed else 0
    while (gap := _SPACE.match(text, at)) and (at := gap.end()) < len(text) - listed:
        line += text.count("\n", counted, at)
        counted = at
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            reason = str(error).partition(":")[0]
            raise KgError(
                f"{name} line {line} is not valid JSON ({reason}); correct it."
            ) from error
        if not isinstance(value, dict):
            raise KgError(f"{name} line {line} is not a JSON object; write one object a line.")
        if "\\ud" in text[counted:at].lower() and _SURROGATE.search(_as_text(value)):
            raise KgError(f"{name} line {line} has half of a \\u surrogate pair; correct it.")
        yield line, value


def read_json_table(name: str, text: str) -> Table:
    rows = list(json_objects(name, text))
    if not rows:
        raise KgError(f"{name} is empty.")
    keys = dict.fromkeys(key for _, row in rows for key in row)
    skipped = _LABELS if "mentions" in keys else ()
    columns = {k: [_cell(row.get(k)) for _, row in rows] for k in keys if k not in skipped}
    # Offsets in a labelled file refer to its texts as they are.
    if "text" in columns:
        columns["text"] = [
            row["text"] if isinstance(row.get("text"), str) else cell
            for (_, row), cell in zip(rows, columns["text"], strict=True)
        ]
    return Table(name, columns, [line for line, _ in rows], typed=True, decimal=".")


def _cell(value: Any) -> Cell:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, dict | list) or (isinstance(value, int) and abs(value) >= 2**63):
        return _as_text(value)
    return cleaned(value)


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
