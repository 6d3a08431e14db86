"""An evaluation as one HTML file, which runs no script and fetches nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from model_runtime.answer_key import Claim
from model_runtime.evaluation import Evaluation, calibration_bins, confusion, threshold_scores

ERRORS = 20  # in each list
LABELS = 15  # in a confusion matrix
CONTEXT = 100  # characters on each side of a mention


@dataclass(frozen=True)
class Matrix:
    labels: list[str]
    counts: Counter[tuple[str, str]]
    left_out: int

    @classmethod
    def of(cls, claims: Sequence[Claim]) -> "Matrix":
        """Only the classes or types with the most errors, so that it can be read."""
        errors: Counter[str] = Counter()
        for claim in claims:
            errors[claim.label] += not claim.right
        labels = [label for label, _ in errors.most_common(LABELS)]
        return cls([*labels, ""], confusion(claims), len(errors) - len(labels))


def excerpt(claim: Claim) -> Iterator[tuple[str, str]]:
    """The text around a claim in pieces, each with the ends that it lies in: head, tail or both."""
    ends = dict(zip(("head", "tail"), claim.mentions, strict=False))
    cuts = {0, len(claim.text), *(at for m in claim.mentions for at in (m.start, m.end))}
    for start, end in pairwise(sorted(cuts)):
        piece = claim.text[start:end]
        inside = " ".join(role for role, m in ends.items() if m.start <= start < m.end)
        if not inside and len(piece) > 2 * CONTEXT:
            opening, closing = piece[:CONTEXT], piece[-CONTEXT:]
            piece = f"{opening if start else ''} … {closing if end < len(claim.text) else ''}"
        yield piece, inside


def render(evaluation: Evaluation, title: str) -> str:
    mentions, statements = evaluation.comparison.mentions, evaluation.comparison.statements
    pages = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["percent"] = "{:.1%}".format
    return pages.get_template("page.html").render(
        title=title,
        evaluation=evaluation,
        bins=calibration_bins(statements),
        curve=threshold_scores(statements),
        matrices={"classes": Matrix.of(mentions), "relation types": Matrix.of(statements)},
        errors={
            "The surest wrong statements": _wrong(statements),
            "The surest wrong mentions": _wrong(mentions),
            "Missed statements, of the most missed types": _missed(statements),
            "Missed mentions, of the most missed classes": _missed(mentions),
        },
        excerpt=excerpt,
    )


def _wrong(claims: Sequence[Claim]) -> list[Claim]:
    wrong = (claim for claim in claims if not claim.labelled)
    return sorted(wrong, key=lambda claim: -(claim.confidence or 0))[:ERRORS]


def _missed(claims: Sequence[Claim]) -> list[Claim]:
    """Each class or type has its share of the list."""
    missed = [claim for claim in claims if not claim.found]
    totals, shown = Counter(claim.label for claim in missed), Counter[str]()

    def turn(claim: Claim) -> float:
        shown[claim.label] += 1
        return shown[claim.label] / (totals[claim.label] + 1)

    return sorted(missed, key=turn)[:ERRORS]
