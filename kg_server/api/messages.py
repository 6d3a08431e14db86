"""Plain values to and from the proto's messages."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict, ParseError
from google.protobuf.message import Message

from graph_schema.plain.document import Cell, Document
from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import example_to_json, reading_from_json, result_to_json
from kg_server.api import runtime_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["Runtime"]

_RENAMED = {"class": "class_name", "entityName": "entity_name", "entityClass": "entity_class"}
_RENAMED |= {"kindName": "kind_name"}


def to_json(message: Message) -> dict[str, Any]:
    return MessageToDict(message, always_print_fields_with_no_presence=True)


def from_json(row: dict[str, Any], empty: Message) -> Message:
    try:
        return ParseDict(row, empty)
    except ParseError as error:
        raise KgError(f"The request does not fit: {str(error).splitlines()[0][:300]}") from error


def result_message(reading: Reading) -> pb.Reading:
    return _reading_message(result_to_json(reading))


def example_message(example: Reading) -> pb.Reading:
    return _reading_message(example_to_json(example))


def reading_of(message: pb.Reading) -> Reading:
    return reading_from_json(to_json(message))


def document_message(document: Document) -> pb.Document:
    columns = {name: _cell_message(value) for name, value in document.columns.items()}
    return pb.Document(id=document.id, text=document.text, columns=columns)


def document_of(message: pb.Document) -> Document:
    columns = {name: _cell_of(cell, name) for name, cell in message.columns.items()}
    return Document(message.id, message.text, columns)


def _reading_message(row: Mapping[str, Any]) -> pb.Reading:
    mentions = [{_RENAMED.get(k, k): v for k, v in mention.items()} for mention in row["mentions"]]
    return pb.Reading(**{**row, "mentions": mentions})


def _cell_message(value: Cell) -> pb.Cell:
    match value:
        case None:
            return pb.Cell()
        case str():
            return pb.Cell(text=value)
        case bool():
            return pb.Cell(flag=value)
        case int():
            return pb.Cell(integer=value)
        case float():
            return pb.Cell(number=value)
        case datetime():
            return pb.Cell(date_time=value.isoformat())
        case date():
            return pb.Cell(date=value.isoformat())


def _cell_of(cell: pb.Cell, column: str) -> Cell:
    kind = cell.WhichOneof("value")
    value = getattr(cell, kind) if kind else None
    if kind not in ("date", "date_time"):
        return value
    try:
        return (date if kind == "date" else datetime).fromisoformat(str(value))
    except ValueError as error:
        raise KgError(
            f'The column "{column}" has {value!r:.40} as a date; use ISO 8601.'
        ) from error
