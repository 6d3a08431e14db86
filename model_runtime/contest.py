"""Whether a new model may take the active one's place."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph_schema.plain.reading import Reading
from model_runtime.model import Model
from model_runtime.scoring import Scores


@dataclass(frozen=True)
class Contest:
    """Both models' scores on the examples that neither trained on."""

    examples: int
    new: Scores
    active: Scores

    @classmethod
    def of(cls, new: Model, active: Model, examples: Sequence[Reading]) -> "Contest":
        fair = [e for e in examples if not any(m.knowledge.has_learnt(e) for m in (new, active))]
        return cls(len(fair), new.score(fair), active.score(fair))

    @property
    def won(self) -> bool:
        return self.examples > 0 and self.new.overall >= self.active.overall
