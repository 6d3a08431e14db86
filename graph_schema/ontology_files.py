"""Ontology files in any form, as parts that are stored and replaced one by one."""

import re
from collections.abc import Sequence

from graph_schema.plain import limits
from graph_schema.plain.names import normalise
from graph_schema.plain.ontology import Ontology
from graph_schema.rdf.ontology import parse_rdf_files
from graph_schema.short_form import SECTIONS, parse_short_form

_SHORT_FORM = re.compile(rf"""(?im)^[\s{{]*["']?({"|".join(SECTIONS)})["']?\s*:(\s|$)""")
_RDF = re.compile(r"(?im)^\s*(@?prefix\b|<)|\"@(id|context|graph)\"")


def parse_files(
    files: Sequence[tuple[str, str]], stored: Sequence[Ontology] = ()
) -> tuple[list[Ontology], list[str]]:
    """An ontology for each (name, text) pair, and notes on what was left out."""
    limits.ONTOLOGY_TEXT.check(sum(len(text) for _, text in files), "The ontology")
    short = [
        name.lower().endswith((".yaml", ".yml"))
        or bool(_SHORT_FORM.search(text[:10_000]) and not _RDF.search(text[:10_000]))
        for name, text in files
    ]
    from_rdf, notes = parse_rdf_files([file for file, x in zip(files, short, strict=True) if not x])
    spellings = {normalise(c.name): c.name for part in (*stored, *from_rdf) for c in part.classes}
    return [
        parse_short_form(*file, spellings) if x else from_rdf.pop(0)
        for file, x in zip(files, short, strict=True)
    ], notes
