"""A model as one zip file. It holds data only, so importing one runs no code from it."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError

FILES = ("model.json", "ontology.json", "transr.json", "tokenizer.json", "weights.safetensors")
FACTS = "facts.json"  # what `kg model list` shows
INCOMING = "incoming"  # the folder, among the models, in which archives are unpacked


def pack(folder: Path, facts: Mapping[str, object], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name in FILES:
            archive.write(folder / name, name)
        archive.writestr(FACTS, json.dumps(facts))


def unpack(path: Path, folder: Path) -> None:
    """Only the files that a model has are taken out."""
    try:
        with ZipFile(path) as archive:
            extract(archive, (*FILES, FACTS), folder)
    except (BadZipFile, KeyError, ZlibError) as error:
        raise KgError(f"{path} is no whole model; make it with `kg model export`.") from error


def extract(archive: ZipFile, names: Iterable[str], folder: Path) -> None:
    members = list(map(archive.getinfo, names))
    limits.MODEL.check(sum(member.file_size for member in members), str(archive.filename))
    for member in members:
        with (
            archive.open(member) as packed,
            (folder / Path(member.filename).name).open("wb") as file,
        ):
            shutil.copyfileobj(packed, file)
