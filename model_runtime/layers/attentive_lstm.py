"""MPreA's feature enhancement (eq. 16-18)."""

from torch import Tensor, nn

from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.segments import on
from model_runtime.layers.sequences import Sequences


class AttentiveLstm(nn.Module):
    """H = BiLSTM(X), and M = H + softmax(Q Kᵀ / √d) V W_O, where Q, K and V are maps of H."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.lstm = BothWays(nn.LSTM, width, hidden)
        self.attention = nn.MultiheadAttention(hidden, 1, batch_first=True)

    def forward(self, words: Tensor, passages: Sequences) -> Tensor:
        """[words, width] -> [words, hidden]."""
        states = self.lstm(passages.pad(words), passages)
        padding = on(states, ~passages.mask)
        attended, _ = self.attention(states, states, states, padding, need_weights=False)
        return passages.flat(states + attended)
