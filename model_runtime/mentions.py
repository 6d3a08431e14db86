"""A batch's mentions, with what their words alone say: their entity, and cues of factuality."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from graph_schema.plain.entity import Entity
from graph_schema.plain.reading import FACTUALITIES
from model_runtime.batch import Batch
from model_runtime.cues.rules import cue_factualities, failed_fixes
from model_runtime.features import Ints
from model_runtime.kinds import ACTION, FAULT, ITEM
from model_runtime.knowledge import Knowledge


@dataclass(frozen=True)
class Mentions:
    """Sorted by their first and last word."""

    first: Ints
    last: Ints
    label: Ints  # index of the class
    entities: list[str]  # keys
    known: Ints  # 1 where a term or an example has the entity, or the one that it is a kind of
    cue: Ints  # index of the factuality that the cue rules give
    failed: Ints  # 1 for an action after which the fault remained

    @classmethod
    def of(cls, found: Ints, batch: Batch, knowledge: Knowledge) -> "Mentions":
        """`found` is [mentions, 3]: first word, last word and label."""
        first, last, label = found.T
        names = [knowledge.classes[index] for index in label.tolist()]
        kinds = {name: _cue_kind(name, knowledge) for name in knowledge.classes}
        starts, ends = batch.spans[first, 0].tolist(), batch.spans[last, 1].tolist()
        spans = list(zip(starts, ends, (kinds[name] for name in names), strict=True))
        entities: list[Entity] = []
        cues: list[str] = []
        failed = np.zeros(len(found), dtype=np.int64)
        bounds = pairwise(first.searchsorted(batch.first_word).tolist())
        for document, (since, until) in zip(batch.documents, bounds, strict=True):
            text, own = document.text, spans[since:until]
            entities += (
                knowledge.namer.entity(text[start:end], name)
                for (start, end, _), name in zip(own, names[since:until], strict=True)
            )
            cues += cue_factualities(text, document.sentences, own)
            for index in failed_fixes(text, document.sentences, own):
                failed[since + index] = 1
        cue = np.array([FACTUALITIES.index(name) for name in cues], dtype=np.int64)
        known = np.array(
            [(e.kind_key or e.key) in knowledge.named for e in entities], dtype=np.int64
        )
        return cls(first, last, label, [e.key for e in entities], known, cue, failed)


def _cue_kind(class_name: str, knowledge: Knowledge) -> str:
    kind = knowledge.kinds.get(class_name)
    if kind in (FAULT, ACTION):
        return kind
    return ITEM if kind or FAULT in knowledge.kinds.values() else ""
