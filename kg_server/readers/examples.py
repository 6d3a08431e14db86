"""Labelled texts from a file."""

from pathlib import Path

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import reading_from_json
from kg_server.readers.content import read_text
from kg_server.readers.json_rows import json_objects


def read_examples(path: Path) -> list[Reading]:
    examples = []
    for line, row in json_objects(str(path), read_text(path)):
        try:
            examples.append(reading_from_json(row))
        except KgError as error:
            raise KgError(f"{path} line {line}: {error}") from error
    if not examples:
        raise KgError(f"{path} is empty.")
    return examples
