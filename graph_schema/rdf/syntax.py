"""RDF text to triples, without ever fetching anything."""

import json
import re
from collections.abc import Iterator

from rdflib import Graph

from graph_schema.plain.errors import KgError

BASE = "urn:kegi:ontology/"
_XML = re.compile(r"<(\?xml|!DOCTYPE|!--|[\w:]+\s)")
_NOT_RDF = re.compile(
    r"(?m)^(Prefix\(|Ontology\(|Prefix: )|<Ontology\s[^>]*ontologyIRI|<Declaration>"
)


def parse_rdf(name: str, text: str, graph: Graph) -> None:
    """Add the text's triples to the graph. `.owl` may be any syntax, so the text decides."""
    text = text.lstrip("\ufeff \t\r\n")
    if _NOT_RDF.search(text):
        raise KgError(
            f"{name} is OWL in a syntax that is not RDF; in Protégé, save it as Turtle or RDF/XML."
        )
    syntax = "xml" if _XML.match(text) else "json-ld" if re.match(r"(\[\s*)?\{", text) else "turtle"
    try:
        if syntax == "json-ld":
            for address in _contexts(json.loads(text)):
                raise KgError(
                    f"{name} needs the JSON-LD context {address}, which kegi does not fetch; "
                    "paste that context into the file."
                )
        if syntax == "xml":
            # The text is already decoded, whatever its first line says.
            text = re.sub(r"^<\?xml.*?\?>", "", text, flags=re.DOTALL)
        graph.parse(data=text, format=syntax, publicID=BASE)
    except KgError:
        raise
    except Exception as error:  # rdflib's parsers share no base class for their errors
        reason = " ".join(str(error).split()).split(" at ^ in")[0][:200]
        raise KgError(f"{name} is not valid {_NAMES[syntax]} ({reason}); correct it.") from error


_NAMES = {"xml": "RDF/XML", "json-ld": "JSON-LD", "turtle": "Turtle"}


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
