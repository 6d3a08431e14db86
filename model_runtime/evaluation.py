"""Scores in detail: by class, type and reach, on unseen facts, and of the confidences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean, harmonic_mean
from typing import Any

from graph_schema.plain.reading import Reading
from model_runtime.answer_key import Claim, Fact
from model_runtime.scoring import Comparison, Score

BINS = 10


@dataclass(frozen=True)
class Bin:
    """The found claims in one tenth of the range of confidence."""

    confidence: float
    accuracy: float
    count: int


def calibration_bins(claims: Iterable[Claim]) -> list[Bin]:
    bins = defaultdict(list)
    for claim in claims:
        if (sure := claim.confidence) is not None:
            bins[min(BINS - 1, int(sure * BINS))].append((sure, claim.right))
    return [
        Bin(fmean(sure for sure, _ in found), fmean(right for _, right in found), len(found))
        for _, found in sorted(bins.items())
    ]


def calibration_error(claims: Iterable[Claim]) -> float | None:
    """How far a confidence is from the share that is right, on average. None with nothing found."""
    bins = calibration_bins(claims)
    gaps = [abs(b.confidence - b.accuracy) for b in bins]
    return fmean(gaps, [b.count for b in bins]) if bins else None


def threshold_scores(claims: Sequence[Claim]) -> dict[float, Score]:
    """The score of what is found with at least each confidence, while anything is."""
    labelled, scores = Score.of(claims).labelled, {}
    for lowest in (step / 50 for step in range(50)):
        if kept := [c.right for c in claims if c.confidence is not None and c.confidence >= lowest]:
            scores[lowest] = Score(sum(kept), len(kept), labelled)
    return scores


def confusion(claims: Iterable[Claim]) -> Counter[tuple[str, str]]:
    """Counts by (labelled, found) class or type on the same spans. An empty name is none."""
    counts: Counter[tuple[str, str]] = Counter()
    places: dict[object, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for claim in claims:
        if claim.right:
            counts[claim.label, claim.label] += 1
        else:
            place = claim.text, *((m.start, m.end) for m in claim.mentions)
            places[place][claim.found].append(claim.label)
    for missed, wrong in places.values():
        counts.update(zip_longest(missed, wrong, fillvalue=""))
    return counts


def labelled_facts(examples: Sequence[Reading]) -> frozenset[Fact]:
    claims = Comparison.of(examples, examples).statements
    return frozenset(fact for claim in claims for fact in claim.facts)


@dataclass(frozen=True)
class Evaluation:
    comparison: Comparison
    seen: frozenset[Fact] = frozenset()  # in training

    @property
    def overall(self) -> dict[str, Score]:
        return vars(self.comparison.scores)

    @property
    def tables(self) -> dict[str, dict[str, Score]]:
        """Mentions by class, and statements by type and by whether a sentence holds both ends."""
        statements = self.comparison.statements
        reach = _by(statements, lambda claim: "across" if claim.across else "within")
        return {
            "classes": _by(self.comparison.mentions, lambda claim: claim.label),
            "types": _by(statements, lambda claim: claim.label),
            "sentences": {"within": Score(), "across": Score()} | reach,
        }

    @property
    def n_infer(self) -> int:
        """KEGI's N_infer: the right statements whose fact no training example has."""
        return sum(c.right and self.seen.isdisjoint(c.facts) for c in self.comparison.statements)

    @property
    def ign_f1(self) -> float:
        """DocRED's Ign F1: right statements with a seen fact are left out of the precision."""
        every = self.comparison.scores.statements
        precision = Score(self.n_infer, every.found - every.right + self.n_infer).precision
        return harmonic_mean([precision, every.recall])

    @property
    def calibration_error(self) -> float | None:
        return calibration_error(self.comparison.statements)

    @property
    def summary(self) -> str:
        error = self.calibration_error
        return (
            f"Ign F1 is {self.ign_f1:.1%}, and N_infer is {self.n_infer:,}: both leave out the "
            "facts of the stored examples."
        ) + ("" if error is None else f" The calibration error is {error:.3f}.")

    def to_json(self) -> dict[str, Any]:
        return {
            **self.comparison.scores.to_json(),
            **{
                table: {name: score.to_json() for name, score in scores.items()}
                for table, scores in self.tables.items()
            },
            "ignF1": self.ign_f1,
            "nInfer": self.n_infer,
            "calibrationError": self.calibration_error,
        }


def _by(claims: Iterable[Claim], key: Callable[[Claim], str]) -> dict[str, Score]:
    """A score for each key, from the most labelled down."""
    groups = defaultdict(list)
    for claim in claims:
        groups[key(claim)].append(claim)
    scores = {name: Score.of(group) for name, group in sorted(groups.items())}
    return dict(sorted(scores.items(), key=lambda pair: -pair[1].labelled))
