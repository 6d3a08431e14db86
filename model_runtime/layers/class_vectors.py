"""A vector for each class, from its name, its ancestors and TransR (step 3)."""

import torch
from torch import Tensor, nn


class ClassVectors(nn.Module):
    """c = W [name; TransR] + the sum of a free vector for the class and each of its ancestors.

    Classes with a common ancestor, or with like names, share what either learns.
    """

    names: Tensor  # [classes, width] the pretrained encoder's reading of each name
    transr: Tensor  # [classes, knowledge]
    ancestry: Tensor  # [classes, classes and their ancestors] 0 or 1

    def __init__(self, width: int, transr: Tensor, ancestry: Tensor, hidden: int) -> None:
        super().__init__()
        self.register_buffer("names", torch.zeros(len(transr), width))
        self.register_buffer("transr", transr, persistent=False)
        self.register_buffer("ancestry", ancestry, persistent=False)
        self.project = nn.Linear(width + transr.shape[1], hidden, bias=False)
        nn.init.zeros_(self.project.weight[:, width:])
        self.free = nn.Parameter(torch.randn(ancestry.shape[1], hidden) * 0.02)

    def forward(self) -> Tensor:
        """[classes, hidden]."""
        given: Tensor = self.project(torch.cat([self.names, self.transr], -1) * 0.2)
        return given + self.ancestry @ self.free
