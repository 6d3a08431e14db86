"""The service over gRPC, with standard health and reflection."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from kg_server.api.access import REFUSAL, Access
from kg_server.api.messages import SERVICE
from kg_server.api.methods import METHODS, Method, explain

THREADS = 64  # calls at one time; one more is refused


@dataclass(frozen=True)
class Remote:
    """One more address, for other machines. It has TLS, from these PEM files."""

    address: str
    certificate: Path
    key: Path


def start_grpc(service: object, address: str, token: str, remote: Remote | None) -> grpc.Server:
    server = grpc.server(
        ThreadPoolExecutor(THREADS, "grpc"),
        interceptors=[_Guard(token)],
        # Without the last option, a second workspace could share this one's port.
        options=[
            ("grpc.max_receive_message_length", limits.MESSAGE.most),
            ("grpc.so_reuseport", 0),
        ],
        maximum_concurrent_rpcs=THREADS,
    )
    handlers = {name: _handler(method, service) for name, method in METHODS.items()}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
    )
    checks = health.HealthServicer()
    checks.set(SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    names = [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    server.add_insecure_port(address)
    if remote:
        pair = remote.key.read_bytes(), remote.certificate.read_bytes()
        try:
            server.add_secure_port(remote.address, grpc.ssl_server_credentials([pair]))
        except RuntimeError as error:
            raise KgError(
                f"The runtime cannot listen at {remote.address}; give a free HOST:PORT of this "
                "machine, and a certificate and its key as PEM files."
            ) from error
    server.start()
    return server


class _Guard(grpc.ServerInterceptor):
    """Everything but the health check needs the token."""

    def __init__(self, token: str) -> None:
        self._access = Access(token)

    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        given = dict(handler_call_details.invocation_metadata).get("authorization", "")
        public = handler_call_details.method.startswith(f"/{health.SERVICE_NAME}/")
        if public or self._access.admits(given):
            return continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(
            lambda _, context: context.abort(grpc.StatusCode.UNAUTHENTICATED, REFUSAL)
        )


def _handler(method: Method, service: object) -> "grpc.RpcMethodHandler[Any, Any]":
    handle = method.handler(service)

    def unary(request: Any, context: grpc.ServicerContext) -> Any:
        with _statuses(context):
            return handle(request, context.is_active)

    def stream(requests: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        with _statuses(context):
            yield from handle(requests, context.is_active)

    codec = (method.request.FromString, method.reply.SerializeToString)
    if method.streams:
        return grpc.stream_stream_rpc_method_handler(stream, *codec)
    return grpc.unary_unary_rpc_method_handler(unary, *codec)


@contextmanager
def _statuses(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except grpc.RpcError:
        raise  # the client has left
    except Exception as error:
        code, message = explain(error)
        # This tells the runtime's own UNAVAILABLE, when Neo4j is down, from the channel's.
        context.set_trailing_metadata((("kg-error", "1"),))
        # The message travels in a header, escaped, and clients refuse one over 8 KB.
        context.abort(code, message[:800])
