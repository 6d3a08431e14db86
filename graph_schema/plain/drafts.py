"""Files and folders that reach their place whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFT = ".writing-"  # what a crash may leave beside them begins so


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Where to write. Once that is on the disk, it becomes `path`."""
    with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        yield (draft := Path(folder, path.name))
        for written in filter(Path.is_file, Path(folder).rglob("*")):
            with written.open("rb+") as file:
                os.fsync(file.fileno())
        draft.replace(path)
