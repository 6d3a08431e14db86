"""Examples from the documents that have verdicts."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace

from graph_schema.plain.reading import Mention, Reading, Statement
from graph_schema.plain.verdict import Verdict
from model_runtime.review.amending import Draft, standing
from model_runtime.training.holdout import is_held_out

SURE = 0.5


def taught(
    reading: Reading, verdicts: Sequence[Verdict], roles: Mapping[str, str]
) -> Reading | None:
    """An incomplete example: the sentences that the verdicts span, with what they say.

    What the model read there and finds likely stands too, or the next one would unlearn it. In a
    held-out example it does not, because it would flatter that model.
    """
    if not (verdicts := standing(verdicts, reading.text)):
        return None
    edges = [0, *reading.sentences[1:], len(reading.text)]
    offsets = [at for v in verdicts for start, end in v.spans for at in (start, end - 1)]
    start, end = edges[bisect(edges, min(offsets)) - 1], edges[bisect(edges, max(offsets))]
    text = reading.text[start:end]

    draft, sure = Draft(reading), 2.0 if is_held_out(text) else SURE
    draft.mentions = {
        span: m
        for span, m in draft.mentions.items()
        if m.confidence >= sure and start <= m.start and m.end <= end
    }
    draft.statements = {
        key: s
        for key, s in draft.statements.items()
        if s.confidence >= sure and key[1] in draft.mentions and key[2] in draft.mentions
    }
    for verdict in verdicts:
        draft.apply(verdict, roles)
    for verdict in {v.subject: v for v in verdicts}.values():
        head, tail = verdict.spans[0], verdict.spans[-1]
        if verdict.accepted:
            continue
        if not verdict.type:
            draft.mentions.setdefault(head, Mention(*head, verdict.head_class, rejected=True))
            continue
        # A statement is only ever weighed between two mentions, so its own are taken as given.
        for span, name in ((head, verdict.head_class), (tail, verdict.tail_class)):
            draft.mentions.setdefault(span, Mention(*span, name))
        draft.statements[verdict.type, head, tail] = Statement(0, 1, verdict.type, rejected=True)
    whole = draft.reading()
    mentions = (replace(m, start=m.start - start, end=m.end - start) for m in whole.mentions)
    return Reading(text, tuple(mentions), whole.statements, complete=False)
