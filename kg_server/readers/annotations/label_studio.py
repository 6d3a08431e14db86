"""Label Studio's JSON and JSON-MIN exports."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.reading_json import Fields, Json
from kg_server.readers.annotations.draft import Draft, factuality_of
from kg_server.readers.annotations.offsets import (
    CODE_POINTS,
    SHORT_BREAKS,
    UTF_16,
    UTF_16_SHORT_BREAKS,
    Span,
)
from kg_server.readers.annotations.remarks import Remarks

# It counts code points, and early versions counted UTF-16 units.
_COUNTINGS = (CODE_POINTS, UTF_16, SHORT_BREAKS, UTF_16_SHORT_BREAKS)
_LINK = re.compile(r"(\w+://|/data/)\S+")


@dataclass(frozen=True, slots=True)
class _Task:
    """A task with the results of the one annotation that counts."""

    where: str
    id: str | None
    texts: dict[str, str]
    regions: list["_Region"]
    relations: list[Fields]
    others: int


@dataclass(frozen=True, slots=True)
class _Region:
    """One result on a span. `target` names the tag that shows its text."""

    id: str
    target: str
    span: Span
    labels: list[str]
    choices: list[str]


def is_label_studio(row: Json) -> bool:
    labelled = any("labels" in result["value"] for result in _short_results(row))
    return _is_full(row) or "annotation_id" in row or labelled


def read_label_studio(rows: Iterable[Json], remarks: Remarks) -> Iterator[Json]:
    tasks = list(_tasks(rows, remarks))
    if not tasks:
        return
    targets = Counter(region.target for task in tasks for region in task.regions)
    target = max(targets, key=targets.__getitem__, default="")
    key = _text_key(tasks, target)
    typed = any(relation.values.get("labels") for task in tasks for relation in task.relations)
    for task in tasks:
        remarks.where = task.where
        draft = Draft(Fields(task.texts, "The task").get(key, str), task.id)
        if _LINK.fullmatch(draft.text):
            raise KgError("The task has a link in place of its text; put the text in the export.")
        _add_regions(draft, task.regions, target, remarks)
        for relation in task.relations:
            _add_relation(draft, relation, typed, remarks)
        remarks.add("Skipped {} other than spans of text and relations", "result", task.others)
        draft.complete &= bool(draft.spans) or not task.others
        yield from draft.rows(_COUNTINGS, remarks)


def _is_full(row: Json) -> bool:
    return isinstance(row.get("data"), dict)


def _short_results(row: Json) -> list[Json]:
    """JSON-MIN keeps each result's value, in a list under the name of its tag."""
    lists = (values for values in row.values() if isinstance(values, list))
    return [{"value": v} for values in lists for v in values if isinstance(v, dict) and "end" in v]


def _tasks(rows: Iterable[Json], remarks: Remarks) -> Iterator[_Task]:
    """The labelled tasks. JSON-MIN has a row for each annotation of a task."""
    found: dict[object, tuple[str, Fields, list[Fields]]] = {}
    for number, row in enumerate(rows):
        task = Fields(row, "The task")
        if _is_full(row):
            given = task.get("annotations" if "annotations" in row else "completions", list, [])
        else:
            results = _short_results(row)
            given = [row | {"result": results}] if results or row.get("annotation_id") else []
            remarks.add("Read {} of JSON-MIN, which leaves out any relations", "row", len(given))
        key = number if _is_full(row) else (task.key("id") or number, task.key("text"))
        _, _, annotations = found.setdefault(key, (remarks.where, task, []))
        annotations += (Fields(item, "An annotation") for item in given)
    for where, task, annotations in found.values():
        remarks.where = where
        done = [a for a in annotations if not a.get("was_cancelled", bool, False)]
        if not done:
            reason = "with only cancelled annotations" if annotations else "that nobody labelled"
            remarks.add(f"Skipped {{}} {reason}", "task")
            continue
        remarks.add("Skipped {} for a task's ground truth or latest", "annotation", len(done) - 1)
        best = max(
            reversed(done),
            key=lambda a: (a.get("ground_truth", bool, False), a.key("updated_at") or ""),
        )
        yield _task(where, task, [Fields(r, "A result") for r in best.get("result", list, [])])


def _task(where: str, task: Fields, results: list[Fields]) -> _Task:
    regions, relations = [], []
    for index, result in enumerate(results):
        value = Fields(result.values.get("value", {}), "A result's value")
        if result.key("type") == "relation":
            relations.append(result)
        # Spans of HTML and of paragraphs count from an element, and those of audio in seconds.
        elif type(value.values.get("start")) is int and "startOffset" not in value.values:
            quote = value.values.get("text")
            part = value.get("start", int), value.get("end", int)
            span = Span((part,), quote if isinstance(quote, str) else "")
            key, target = result.key("id") or f"#{index}", result.get("to_name", str, "")
            labels, choices = _names(value, "labels"), _names(value, "choices")
            regions.append(_Region(key, target, span, labels, choices))
    data = task.values["data"] if isinstance(task.values.get("data"), dict) else task.values
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    others = len(results) - len(regions) - len(relations)
    return _Task(where, task.key("id"), texts, regions, relations, others)


def _names(fields: Fields, key: str) -> list[str]:
    return [Fields({key: name}, fields.what).get(key, str) for name in fields.get(key, list, [])]


def _text_key(tasks: list[_Task], target: str) -> str:
    """The field that holds the text. The export names only its tag, so the quotes decide."""
    votes = Counter({key: 0 for task in tasks for key in task.texts})
    for task in tasks:
        for span in [r.span for r in task.regions if r.target == target and r.span.quote][:1]:
            for key, text in task.texts.items():
                votes[key] += (span.quote in text) + (span.quote == text[slice(*span.parts[0])])
    most = max(votes.values(), default=0)
    best = [key for key, count in votes.items() if count == most]
    if len(best) == 1:
        return best[0]
    if named := [key for key in (target, "text") if key in best]:
        return named[0]
    among = f" among {quoted(best)}" if best else ""
    raise KgError(f'The labelled text cannot be found{among}; name its field "text".')


def _add_regions(draft: Draft, regions: list[_Region], target: str, remarks: Remarks) -> None:
    labelled = {region.id for region in regions if region.labels}
    for region in regions:
        if region.target != target:
            remarks.add("Skipped {} in a task's other texts", "span")
        elif region.labels:
            draft.spans += [(region.id, region.span, label) for label in region.labels]
        elif region.id not in labelled:
            draft.lose(remarks, "Skipped {} with no label", "span")
        elif factuality := factuality_of(region.choices):
            draft.factualities[region.id] = factuality
        else:
            remarks.add("Skipped {} other than factuality", "attribute")


def _add_relation(draft: Draft, relation: Fields, typed: bool, remarks: Remarks) -> None:
    """Where no relation of the project is `typed`, an arrow hides no statement."""
    first, second = relation.key("from_id") or "", relation.key("to_id") or ""
    pairs = {"right": [(first, second)], "left": [(second, first)]}
    pairs["bi"] = pairs["right"] + pairs["left"]
    direction, names = relation.choice("direction", tuple(pairs)), _names(relation, "labels")
    draft.links += [(head, tail, name, None) for name in names for head, tail in pairs[direction]]
    if not names:
        remarks.add("Skipped {} with no label", "relation")
        draft.complete &= not typed
