"""doccano's sequence labelling export: `entities` and `relations`, or `label` as triples."""

from collections.abc import Iterable, Iterator

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading_json import Fields, Json
from kg_server.readers.annotations.draft import Draft
from kg_server.readers.annotations.offsets import CODE_POINTS, GRAPHEMES, UTF_16, Span
from kg_server.readers.annotations.remarks import Remarks

# Its editor counts UTF-16 units, or graphemes if the project says so. Imports stay as they came.
_COUNTINGS = (UTF_16, CODE_POINTS, GRAPHEMES)
_SPANS = ("entities", "label", "labels")
_TRIPLE = ("start_offset", "end_offset", "label")


def is_doccano(row: Json) -> bool:
    return any(isinstance(row.get(key), list) for key in _SPANS)


def read_doccano(rows: Iterable[Json], remarks: Remarks) -> Iterator[Json]:
    for row in rows:
        fields = Fields(row, "The example")
        text = fields.get("data" if "data" in row and "text" not in row else "text", str)
        draft = Draft(text, fields.key("id"))
        spans = fields.get(next((key for key in _SPANS if key in row), "label"), list, [])
        for index, item in enumerate(spans):
            if isinstance(item, str):
                raise KgError("It labels a whole text; export a sequence labelling project.")
            named = dict(zip(_TRIPLE, item, strict=False)) if isinstance(item, list) else item
            entity = Fields(named, f"Entity {index}")
            span = Span(((entity.get("start_offset", int), entity.get("end_offset", int)),))
            draft.spans.append((entity.key("id") or f"#{index}", span, entity.get("label", str)))
        if len({key for key, _, _ in draft.spans}) < len(spans):
            raise KgError("Two entities have the same id; give each its own.")
        for index, item in enumerate(fields.get("relations", list, [])):
            relation = Fields(item, f"Relation {index}")
            head, tail = relation.key("from_id") or "", relation.key("to_id") or ""
            draft.links.append((head, tail, relation.get("type", str), None))
        if spans:
            yield from draft.rows(_COUNTINGS, remarks)
        else:
            # The export does not tell a text that mentions nothing from one that nobody opened.
            remarks.add("Skipped {} with no labels", "text")
