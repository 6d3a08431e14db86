"""RDF text to triples, without ever fetching anything."""

import json
import logging
import re
from collections.abc import Iterator
from xml.parsers import expat

from rdflib import OWL, Graph
from rdflib.term import Node

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError

Triple = tuple[Node, Node, Node]

BASE = "urn:kegi:ontology/"
_SYNTAXES = {"xml": "RDF/XML", "json-ld": "JSON-LD", "turtle": "Turtle"}
_XML = re.compile(r"<(\?xml|!DOCTYPE|!--|html>|[\w:]+\s)", re.IGNORECASE)
_NOT_RDF = {
    "OWL functional syntax": r"(Prefix|Ontology)\s*\(",
    "Manchester syntax": r"(Prefix|Ontology|Class|ObjectProperty):\s",
    "the OBO format": r"format-version:|\[Term]",
}

# rdflib logs a traceback for each ill-formed date or number, and no such value is used here.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def parse_rdf(name: str, text: str) -> list[Triple]:
    """The triples of all the text's graphs. `.owl` may be any syntax, so the text decides."""
    text = text.lstrip("\ufeff")
    start = text.lstrip()
    for other, opening in _NOT_RDF.items():
        if re.match(rf"(?:#.*+\s*+)*+(?:{opening})", start):
            raise _not_rdf(name, other)
    syntax = (
        "xml" if _XML.match(start) else "json-ld" if re.match(r"(\[\s*)?\{", start) else "turtle"
    )
    graph = Graph()
    try:
        if syntax == "json-ld":
            for address in _contexts(json.loads(text)):
                raise _not_fetched(name, "JSON-LD context", address)
        if syntax == "xml":
            # The text is already decoded, whatever its first line says.
            text = re.sub(r"^<\?xml\s.*?\?>", "", start, flags=re.DOTALL)
            _check_xml(name, text)
        graph.parse(data=text, format=syntax, publicID=BASE)
    except KgError:
        raise
    except RecursionError as error:
        raise limits.NESTING.refusal(name) from error
    except Exception as error:  # rdflib's parsers share no base class for their errors
        reason = " ".join(str(error).split()).split(" at ^ in")[0][:200]
        raise KgError(f"{name} is not valid {_SYNTAXES[syntax]} ({reason}); correct it.") from error
    return [triple for triple, _ in graph.store.triples((None, None, None), None)]


def _not_rdf(name: str, syntax: str) -> KgError:
    return KgError(
        f"{name} is in {syntax}, which is not RDF; "
        "open it in Protégé and save it as Turtle or RDF/XML (File > Save as)."
    )


def _not_fetched(name: str, kind: str, address: str) -> KgError:
    return KgError(
        f"{name} needs the {kind} {address}, which kegi does not fetch; paste it into the file."
    )


def _check_xml(name: str, text: str) -> None:
    """Refuse the XML that rdflib would misread without a word."""

    def refuse_external(address: str | None) -> None:
        if address:
            raise _not_fetched(name, "external XML entity", address)

    def check_root(tag: str, _: object) -> None:
        if tag in (f"{OWL} Ontology", "Ontology"):
            raise _not_rdf(name, "OWL/XML")
        parser.StartElementHandler = None

    if re.match(r"\s*<(!DOCTYPE\s+)?html\b", text, re.IGNORECASE):
        raise KgError(f"{name} is a web page; download the raw ontology file that it shows.")
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = lambda _, address, *__: refuse_external(address)
    parser.EntityDeclHandler = lambda *declared: refuse_external(declared[4])
    parser.StartElementHandler = check_root
    parser.Parse(text, True)


def _contexts(value: object, inside: bool = False) -> Iterator[str]:
    """The contexts that a JSON-LD value names by address."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _contexts(item, key in ("@context", "@import"))
    elif isinstance(value, list):
        for item in value:
            yield from _contexts(item, inside)
    elif inside and isinstance(value, str):
        yield value
