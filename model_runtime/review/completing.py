"""A new verdict, checked, and with what the user left out taken from its document."""

import re
from dataclasses import replace

from graph_schema.plain.errors import KgError, near_match, quoted
from graph_schema.plain.names import digest
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import FACTUALITIES, Reading
from graph_schema.plain.verdict import Verdict


def complete(verdict: Verdict, reading: Reading, ontology: Ontology) -> Verdict:
    if verdict.factuality not in FACTUALITIES:
        raise KgError(f'"{verdict.factuality}" is no factuality; use {quoted(FACTUALITIES)}.')
    if verdict.tail and not verdict.type:
        raise KgError("A statement needs a type; give head, type and tail.")
    name, start, class_name = _end(
        reading, "head", verdict.head, verdict.head_start, verdict.head_class
    )
    verdict = replace(
        verdict, head=name, head_start=start, head_class=class_name, text_hash=digest(reading.text)
    )
    if verdict.type:
        name, start, class_name = _end(
            reading, "tail", verdict.tail, verdict.tail_start, verdict.tail_class
        )
        verdict = replace(verdict, tail=name, tail_start=start, tail_class=class_name)
    if verdict.accepted:
        _check(verdict, ontology)
    return verdict


def _end(reading: Reading, end: str, name: str, start: int, given: str) -> tuple[str, int, str]:
    """The words as the text has them, their offset and their class."""
    if not name.strip():
        raise KgError(f"The verdict has no {end}; give the words that the document has for it.")
    words = r"\s+".join(map(re.escape, name.split()))
    spans = [found.span(1) for found in re.finditer(f"(?i)(?=({words}))", reading.text)]
    classes = {(m.start, m.end): m.class_name for m in reading.mentions}
    if start >= 0:
        spans = [span for span in spans if span[0] == start]
    else:
        # "seal" is not meant to be a part of "sealant".
        whole = [s for s in spans if not any(_inside_word(reading.text, at) for at in s)]
        spans = [span for span in spans if span in classes] or whole or spans
    if not spans:
        where = f" at {start}" * (start >= 0)
        raise KgError(f'The text has no "{name}"{where}; give the words as the document has them.')
    if len(spans) > 1:
        places = ", ".join(str(span[0]) for span in spans[:8])
        raise KgError(f'The text has "{name}" at {places}; choose one with {end}Start.')
    if not (class_name := given or classes.get(spans[0], "")):
        raise KgError(f'"{name}" is no mention yet; give its class with {end}Class.')
    return reading.text[slice(*spans[0])], spans[0][0], class_name


def _inside_word(text: str, at: int) -> bool:
    return at > 0 and re.fullmatch("[A-Za-z]{2}", text[at - 1 : at + 1]) is not None


def _check(verdict: Verdict, ontology: Ontology) -> None:
    classes = [verdict.head_class, verdict.tail_class][: len(verdict.spans)]
    for name in classes:
        if name not in ontology.ancestors:
            raise KgError(f'The model has no class "{name}"{near_match(name, ontology.ancestors)}.')
    if not verdict.type:
        return
    types = {t.name: t for t in ontology.types}
    if not (declared := types.get(verdict.type)):
        raise KgError(
            f'The model has no relation type "{verdict.type}"{near_match(verdict.type, types)}; '
            f"it has {quoted(types)}."
        )
    if len(set(verdict.spans)) == 1:
        raise KgError("The head and the tail are the same words; a statement joins two mentions.")
    for allowed, name, end in zip(
        (declared.domain, declared.range), classes, ("head", "tail"), strict=True
    ):
        if not ontology.admits(allowed, name):
            raise KgError(
                f'The {end} of "{verdict.type}" is of {quoted(allowed)}, and not "{name}"; '
                "swap the ends, or give another class."
            )
