"""What an incomplete example leaves unknown."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from model_runtime.layers.segments import fetch

Flags = NDArray[np.bool_]

IGNORE = -100  # the target that cross-entropy leaves out


def likeliest(scores: Tensor, unknown: Flags, marked: Flags) -> Flags:
    """The unknown cells that may well be true: the best scored, as many as there are marked ones.

    Nearly all spans and pairs are nothing, so the others can be taught as that. Leaving them all
    out would teach a model to mark everything.
    """
    cells = np.flatnonzero(unknown)
    spared = np.zeros(unknown.shape, dtype=bool)
    if len(cells):
        spared.flat[cells[np.argsort(-fetch(scores)[0].flat[cells])[: marked.sum() + 1]]] = True
    return spared
