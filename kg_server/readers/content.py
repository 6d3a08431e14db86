"""A file's bytes and text."""

import gzip
import zlib
from pathlib import Path

import chardet

from graph_schema.plain.errors import KgError

LARGEST_FILE = 2**30
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


def kind_of(path: Path) -> str:
    """The suffix that tells the format, as in `.csv` for `Orders.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path) -> bytes:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content: bytes = file.read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise KgError(f"{path} cannot be read ({reason}); check the file.") from error
    if len(content) > LARGEST_FILE:
        raise KgError(f"{path} holds more than 1 GB; split it.")
    return content


def read_text(path: Path) -> str:
    content = read_bytes(path)
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    try:
        return content.decode(found["encoding"] or "utf-8")
    except UnicodeError as error:
        raise KgError(
            f"{path} is not text in an encoding that kegi reads; save it as UTF-8."
        ) from error
