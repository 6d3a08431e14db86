"""A file's bytes and text."""

import gzip
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import chardet

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


def kind_of(path: Path) -> str:
    """The suffix that tells the format, as in `.csv` for `Orders.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path) -> bytes:
    try:
        limits.FILE.check(path.stat().st_size, str(path))
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content: bytes = file.read(limits.FILE.most + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise KgError(f"{path} cannot be read ({reason}); check the file.") from error
    limits.FILE.check(len(content), str(path))
    return content


def check_unpacked(name: str, content: bytes, xml: limits.Limit = limits.FILE) -> None:
    """Refuse an Office file, which is a zip, whose parts are too large. Damage is not its job."""
    with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(BytesIO(content)) as packed:
        sizes = {part.filename: part.file_size for part in packed.infolist()}
        limits.FILE.check(sum(sizes.values()), name)
        xml.check(sum(size for part, size in sizes.items() if part.endswith(".xml")), name)


def read_text(path: Path) -> str:
    content = read_bytes(path)
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    try:
        return content.decode(found["encoding"] or "utf-8")
    except UnicodeError as error:
        raise KgError(
            f"{path} is not text in an encoding that kegi reads; save it as UTF-8."
        ) from error
