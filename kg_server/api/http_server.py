"""The same methods over HTTP, in the proto's JSON form. This is how APOC reaches them."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from google.protobuf.json_format import Parse, ParseError
from grpc import StatusCode
from waitress.server import create_server

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from kg_server.api.access import REFUSAL, Access
from kg_server.api.grpc_server import THREADS
from kg_server.api.messages import to_json
from kg_server.api.methods import METHODS, explain

_STATUSES = {StatusCode.UNAUTHENTICATED: "401 Unauthorized", StatusCode.NOT_FOUND: "404 Not Found"}
_STATUSES |= {StatusCode.UNAVAILABLE: "503 Service Unavailable"}
_STATUSES |= {StatusCode.INTERNAL: "500 Internal Server Error"}
_STATUSES |= {StatusCode.RESOURCE_EXHAUSTED: "429 Too Many Requests"}
_FOR_BROWSER = (("Access-Control-Allow-Origin", "*"), ("Access-Control-Allow-Headers", "*"))


Pages = Mapping[str, Callable[[], tuple[str, str]]]  # a type and a text, by a secret path


def start_http(service: object, host: str, port: int, token: str, pages: Pages) -> None:
    """Serve until the process ends."""
    server = create_server(
        _application(service, token, pages),
        host=host,
        port=port,
        threads=THREADS,
        max_request_body_size=limits.MESSAGE.most,
        channel_request_lookahead=1,  # so that a client that left is noticed
    )
    Thread(target=server.run, name="http", daemon=True).start()


def _application(service: object, token: str, pages: Pages) -> WSGIApplication:
    access = Access(token)
    methods = {method.path: method for method in METHODS.values()}

    def answer(environ: WSGIEnvironment) -> dict[str, Any] | tuple[StatusCode, str]:
        method = methods.get(environ["PATH_INFO"])
        if method is None or environ["REQUEST_METHOD"] != "POST":
            return StatusCode.NOT_FOUND, "Use POST /kg.v1.Runtime/METHOD."
        body = environ["wsgi.input"].read()
        if not access.admits(environ.get("HTTP_AUTHORIZATION", ""), method.name, body):
            return StatusCode.UNAUTHENTICATED, REFUSAL
        try:
            request = Parse(body or b"{}", method.request())
        except (ParseError, UnicodeError) as error:
            reason = str(error).splitlines()[0][:300]
            raise KgError(f"The request does not fit {method.name}: {reason}") from error
        handle, left = method.handler(service), environ["waitress.client_disconnected"]
        if method.streams:
            return to_json(deque(handle(iter([request]), lambda: not left()), maxlen=1)[0])
        return to_json(handle(request, lambda: not left()))

    def application(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        try:
            if page := pages.get(environ["PATH_INFO"]):
                kind, text = page()
                start("200 OK", [("Content-Type", f"{kind}; charset=utf-8"), *_FOR_BROWSER])
                return [text.encode()]
            reply = answer(environ)
        except Exception as error:
            reply = explain(error)
        status = "200 OK"
        if isinstance(reply, tuple):
            # APOC drops the body of any other status, and only the plugin signs its requests.
            if not environ.get("HTTP_AUTHORIZATION", "").startswith("Signature "):
                status = _STATUSES.get(reply[0], "400 Bad Request")
            reply = {"error": {"code": reply[0].name, "message": reply[1]}}
        body = json.dumps(reply, separators=(",", ":")).encode()
        start(status, [("Content-Type", "application/json"), ("Content-Length", str(len(body)))])
        return [body]

    return application
