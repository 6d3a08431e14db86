"""Labelled texts from a file or a folder, in kegi's form or as a labelling tool exports them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import Json, reading_from_json
from kg_server.readers.annotations.brat import read_brat
from kg_server.readers.annotations.conll import is_conll, read_conll
from kg_server.readers.annotations.doccano import is_doccano, read_doccano
from kg_server.readers.annotations.label_studio import is_label_studio, read_label_studio
from kg_server.readers.annotations.remarks import Remarks
from kg_server.readers.content import kind_of, read_text
from kg_server.readers.json_rows import json_objects

_JSON = (".jsonl", ".ndjson", ".json")
_CONLL = (".conll", ".bio", ".iob", ".iob2", ".bioes", ".bmes", ".train", ".dev", ".test")
_MAYBE_CONLL = (".txt", ".tsv")
_OBJECT = re.compile(r'\s*(\[\s*)?\{\s*"')


def read_examples(path: Path, notes: list[str] | None = None) -> list[Reading]:
    """The examples of a file, or of all the files under a folder. Remarks are added to `notes`."""
    remarks, examples = Remarks(), []
    for file in _files(path, remarks) if path.is_dir() else [path]:
        remarks.where = str(file)
        try:
            examples += [reading_from_json(row) for row in _rows(file, remarks)]
        except KgError as error:
            if str(error).startswith(str(file)):
                raise
            raise KgError(f"{remarks.where}: {error}") from error
    if not examples:
        problem = "has no examples; give it labelled texts" if remarks.notes() else "is empty"
        raise KgError(" ".join([f"{path} {problem}.", *remarks.notes()]))
    if notes is not None:
        notes += remarks.notes()
    return examples


def _files(folder: Path, remarks: Remarks) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if hidden or file.is_dir() or _is_brat_text(file):
            continue
        kind, remarks.where = kind_of(file), str(file)
        if kind in (".ann", *_JSON, *_CONLL) or (
            kind in _MAYBE_CONLL and is_conll(read_text(file))
        ):
            yield file
        else:
            remarks.add("Skipped {} with no labels that kegi reads", "file")


def _is_brat_text(file: Path) -> bool:
    return file.suffix == ".txt" and file.with_suffix(".ann").is_file()


def _rows(file: Path, remarks: Remarks) -> Iterable[Json]:
    """The file's examples in the JSON form, unchecked."""
    if kind_of(file) == ".ann" or _is_brat_text(file):
        return read_brat(file if file.suffix != ".txt" else file.with_suffix(".ann"), remarks)
    content = read_text(file)
    if kind_of(file) in _JSON or _OBJECT.match(content) or not content.strip():
        return _json_rows(str(file), content, remarks)
    if is_conll(content):
        return read_conll(content, remarks)
    raise KgError(
        f"{file} holds no labels that kegi reads; give its JSON Lines, a JSON export of Label "
        "Studio or doccano, brat's .ann files, or CoNLL columns with tags such as B-Pump."
    )


def _json_rows(name: str, content: str, remarks: Remarks) -> Iterable[Json]:
    objects = list(json_objects(name, content))
    one_line = len(objects) > 1 and objects[0][0] == objects[-1][0]

    def rows() -> Iterator[Json]:
        for number, (line, row) in enumerate(objects, 1):
            remarks.where = f"{name} item {number}" if one_line else f"{name} line {line}"
            yield row

    if not any("mentions" in row for _, row in objects):
        if any(is_label_studio(row) for _, row in objects):
            return read_label_studio(rows(), remarks)
        if any(is_doccano(row) for _, row in objects):
            return read_doccano(rows(), remarks)
    return rows()
