"""The proto's methods, bound to their one handler each, and their errors as status codes."""

import errno
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from graph_schema.plain.errors import BusyError, KgError, NotReadyError, UnavailableError
from kg_server.api.messages import SERVICE

ERRORS: dict[type[KgError], StatusCode] = {
    NotReadyError: StatusCode.FAILED_PRECONDITION,
    UnavailableError: StatusCode.UNAVAILABLE,
    BusyError: StatusCode.RESOURCE_EXHAUSTED,
    KgError: StatusCode.INVALID_ARGUMENT,
}

# Tells a handler whether its caller is still there.
Present = Callable[[], bool]


@dataclass(frozen=True)
class Method:
    name: str
    request: type[Message]
    reply: type[Message]
    streams: bool

    @property
    def path(self) -> str:
        return f"/{SERVICE.full_name}/{self.name}"

    def handler(self, service: object) -> Callable[[Any, Present], Any]:
        """`ListJobs` is the service's `list_jobs`."""
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", self.name).lower()
        found: Callable[[Any, Present], Any] = getattr(service, name)
        return found


METHODS = {
    m.name: Method(
        m.name, GetMessageClass(m.input_type), GetMessageClass(m.output_type), m.server_streaming
    )
    for m in SERVICE.methods
}


def explain(error: Exception) -> tuple[StatusCode, str]:
    """What a caller is told. An error that nobody foresaw also goes to the log."""
    for kind, code in ERRORS.items():
        if isinstance(error, kind):
            return code, str(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return (
            StatusCode.RESOURCE_EXHAUSTED,
            "The workspace's disk is full; make room, and try again.",
        )
    return StatusCode.INTERNAL, f"The runtime failed ({error!r:.200}); its log has the details."
