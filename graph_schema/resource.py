"""Where `cypher/`, `procedures/` and `proto/` are: in the wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(folder: str) -> Path:
    packed = _PACKAGE / "resources"
    return (packed if packed.exists() else _PACKAGE.parent) / folder
