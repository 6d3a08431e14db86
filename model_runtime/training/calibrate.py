"""Confidences that are probabilities, and thresholds, from held-out examples (step 8)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from graph_schema.plain.reading import Reading
from model_runtime.answer_key import AnswerKey, entity_types
from model_runtime.candidates import Candidates
from model_runtime.decoding import Calibration, Scale, decode
from model_runtime.found import Floats
from model_runtime.knowledge import Knowledge
from model_runtime.scoring import score

LOWEST_THRESHOLD = 0.3


def calibrate(
    candidates: Iterable[Candidates], examples: Sequence[Reading], knowledge: Knowledge
) -> Calibration:
    """`candidates` are those of the examples' texts."""
    start = Calibration()
    everything = Calibration(
        replace(start.mentions, threshold=0), replace(start.statements, threshold=0)
    )
    keys, types = defaultdict(list), entity_types(examples)
    for example in examples:
        keys[example.text].append(AnswerKey(example, types))
    mention_scores, statement_scores = [], []
    mentions: list[bool | None] = []
    statements: list[bool | None] = []
    for found in candidates:
        mention_scores.append(found.mention_scores)
        statement_scores.append(found.statement_scores)
        for reading in decode(found, knowledge, everything):
            key = keys[reading.text].pop()
            mentions += [key.judge(key.mention(m)) for m in reading.mentions]
            statements += [key.judge(key.statement(reading, s)) for s in reading.statements]
    totals = score(examples, examples)
    return Calibration(
        fit_scale(
            np.concatenate(mention_scores), mentions, totals.mentions.labelled, start.mentions
        ),
        fit_scale(
            np.concatenate(statement_scores),
            statements,
            totals.statements.labelled,
            start.statements,
        ),
    )


def fit_scale(
    scores: Floats, verdicts: Sequence[bool | None], labelled: int, prior: Scale
) -> Scale:
    """Platt scaling, drawn towards `prior` so that a handful of examples cannot wreck it.

    On calibrated probabilities, F1 peaks at a threshold of half the best F1. That is steadier
    than the peak itself on a small held-out set.
    """
    judged = np.array([verdict is not None for verdict in verdicts], dtype=bool)
    right = np.array([bool(verdict) for verdict in verdicts], dtype=float)[judged]
    if right.all() or not right.any():
        return prior
    inputs = np.column_stack([scores[judged], np.ones(len(right))])
    centre = np.array([*prior.weights, prior.bias])

    spread = np.maximum(0.4, centre / 2)
    spread[0] = 0.2

    def cost(weights: Floats) -> tuple[float, Floats]:
        logits, away = inputs @ weights, (weights - centre) / spread
        loss = np.logaddexp(0, logits).sum() - right @ logits + away @ away / 2
        return loss, inputs.T @ (expit(logits) - right) + away / spread

    # A higher score must never give a lower confidence.
    bounds = [(weight / 20, None) for weight in prior.weights] + [(None, None)]
    fitted = minimize(cost, centre, jac=True, bounds=bounds).x
    hits = np.cumsum(right[np.argsort(-inputs @ fitted)])
    best = float((2 * hits / (np.arange(len(hits)) + 1 + max(labelled, hits[-1]))).max())
    return Scale(tuple(fitted[:-1].tolist()), float(fitted[-1]), max(LOWEST_THRESHOLD, best / 2))
