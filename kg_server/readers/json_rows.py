"""JSON Lines, and JSON that holds an object, a list of them, or such a list under a key."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from graph_schema.plain import limits
from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError, quoted
from kg_server.readers.headers import fits, names_text
from kg_server.readers.table import Table, cleaned

_SPACE = re.compile(r"[\s,]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Examples and results can be loaded as documents, without their labels.
_LABELS = ("mentions", "statements", "sentences", "complete")
_ROWS = "rows|data|records|items|results?|values?|documents|(?:work)?orders|reports"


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
        except RecursionError as error:
            raise limits.NESTING.refusal(f"{name} line {line}") from error
        except ValueError as error:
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
    unit, notes = "line", []
    if len(rows) == 1 and (lists := dict(_lists(rows[0][1]))):
        texts = {key: found for key, found in lists.items() if any(map(names_text, found[0]))}
        if len(texts or lists) > 1:
            raise KgError(f"{name} has rows under {quoted(texts or lists)}; keep one list a file.")
        [(path, found)] = (texts or lists).items()
        rows, unit = list(enumerate(found, 1)), "item"
        notes.append(f'{name}: took the rows under "{path}".')
    keys = dict.fromkeys(key for _, row in rows for key in row)
    limits.COLUMNS.check(len(keys), name)
    limits.CELLS.check(len(keys) * len(rows), name)
    skipped = _LABELS if "mentions" in keys else ()
    columns = {k: [_cell(row.get(k)) for _, row in rows] for k in keys if k not in skipped}
    # Offsets in a labelled file refer to its texts as they are.
    if "text" in columns:
        columns["text"] = [
            row["text"] if isinstance(row.get("text"), str) else cell
            for (_, row), cell in zip(rows, columns["text"], strict=True)
        ]
    return Table(name, columns, [line for line, _ in rows], True, ".", unit, tuple(notes))


def _lists(outer: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """The lists of objects that may be the rows. A work order's own list of parts is not."""
    has_text = any(isinstance(value, str) and names_text(key) for key, value in outer.items())
    for key, value in outer.items():
        if has_text and not fits(key, _ROWS):
            continue
        if isinstance(value, dict) and path.count(".") < 3:
            yield from _lists(value, f"{path}{key}.")
        elif isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
            yield path + key, value


def _cell(value: Any) -> Cell:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, dict | list) or (isinstance(value, int) and abs(value) >= 2**63):
        return _as_text(value)
    return cleaned(value)


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
