"""The device and the precision that the encoder runs in."""

from dataclasses import dataclass

import torch

CORES = torch.get_num_threads()
# Threads that read batches. While one is in Python, the other keeps the cores or the GPU busy.
READERS = min(2, CORES)


def use_cores(count: int) -> None:
    """For torch in this thread."""
    torch.get_num_threads()  # a thread's first call sets the default, which would undo the next
    torch.set_num_threads(count)


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    dtype: torch.dtype

    @classmethod
    def detect(cls) -> "Hardware":
        """CUDA if there is a GPU, and bf16 wherever there are instructions for it."""
        if torch.cuda.is_available():
            device, bf16 = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
            # cuDNN's attention plans anew for each shape, and few batches have the same one.
            torch.backends.cuda.enable_cudnn_sdp(False)
        else:
            features = torch.cpu.get_capabilities()
            device, bf16 = "cpu", bool(features.get("avx512_bf16") or features.get("amx_bf16"))
        return cls(torch.device(device), torch.bfloat16 if bf16 else torch.float32)

    @property
    def gpu(self) -> bool:
        return self.device.type == "cuda"

    @property
    def token_budget(self) -> int:
        """How many tokens one batch of extraction holds."""
        return 65_536 if self.gpu else 2_048

    @property
    def step_tokens(self) -> int:
        """How many one step of training holds, at most."""
        return 4_096 if self.gpu else 768

    @property
    def precision(self) -> str:
        return "bf16" if self.dtype is torch.bfloat16 else "fp32"

    def __str__(self) -> str:
        return f"{self.device.type} {self.precision}"
