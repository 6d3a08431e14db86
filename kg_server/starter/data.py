"""The starter's files. `KG_STARTER` names another folder with `ontology/` and `examples/`."""

import os
from dataclasses import dataclass
from pathlib import Path

from graph_schema.ontology_files import parse_files
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import Reading
from kg_server.readers.content import read_text
from kg_server.starter.markup import read_markup


@dataclass(frozen=True)
class Starter:
    ontology: Ontology
    examples: list[Reading]

    @classmethod
    def read(cls) -> "Starter":
        folder = Path(os.environ.get("KG_STARTER") or Path(__file__).parent)
        files = [(path.name, read_text(path)) for path in sorted(folder.glob("ontology/*"))]
        examples = [e for path in sorted(folder.glob("examples/*.txt")) for e in read_markup(path)]
        return cls(Ontology.union(parse_files(files)[0]), examples)
