"""Convolutions along a text, plain and iterated with dilation."""

from torch import Tensor, nn
from torch.nn.functional import relu

from model_runtime.layers.sequences import Sequences


class Convolution(nn.Module):
    """y_i = relu(W [x_(i-d); x_i; x_(i+d)] + b), with zeros past the ends."""

    def __init__(self, width: int, hidden: int, dilation: int = 1) -> None:
        super().__init__()
        self.filters = nn.Conv1d(width, hidden, 3, padding=dilation, dilation=dilation)

    def forward(self, values: Tensor, sequences: Sequences) -> Tensor:
        """[sequences, longest, width] -> [sequences, longest, hidden]."""
        return sequences.cleared(relu(self.filters(sequences.cleared(values).mT).mT))


class IteratedConvolution(nn.Module):
    """IDCNN (MPreA 3.2.3): one block of dilations 1, 1 and 2, applied again to its own sum."""

    def __init__(self, hidden: int, iterations: int = 3) -> None:
        super().__init__()
        self.block = nn.ModuleList(Convolution(hidden, hidden, dilation) for dilation in (1, 1, 2))
        self._iterations = iterations

    def forward(self, values: Tensor, sequences: Sequences) -> Tensor:
        """[sequences, longest, hidden] -> the same."""
        for _ in range(self._iterations):
            change = values
            for convolution in self.block:
                change = convolution(change, sequences)
            values = values + change
        return values
