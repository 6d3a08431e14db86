"""What a training run is told, beside what it learns from."""

from dataclasses import dataclass

from graph_schema.plain.parts import Part
from model_runtime.hardware import Hardware


@dataclass(frozen=True)
class Settings:
    hardware: Hardware
    encoder: str = ""  # chosen for the examples if empty
    seed: int = 0
    effort: float = 1  # see `Schedule.plan`
    without: frozenset[Part] = frozenset()
    recipe: str = "default"
    passes: int = 0  # over the examples, in place of what the effort affords
    adding: frozenset[Part] = frozenset()  # of the recipe's optional parts
