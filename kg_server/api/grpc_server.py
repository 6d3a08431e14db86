"""The service over gRPC, with standard health and reflection."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from kg_server.api.access import REFUSAL, admits
from kg_server.api.messages import LARGEST_MESSAGE, SERVICE
from kg_server.api.methods import METHODS, Method, explain

THREADS = 32


def start_grpc(service: object, address: str, token: str) -> grpc.Server:
    server = grpc.server(
        ThreadPoolExecutor(THREADS, "grpc"),
        interceptors=[_Guard(token)],
        # Without the last option, a second workspace could share this one's port.
        options=[("grpc.max_receive_message_length", LARGEST_MESSAGE), ("grpc.so_reuseport", 0)],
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
    server.start()
    return server


class _Guard(grpc.ServerInterceptor):
    """Everything but the health check needs the token."""

    def __init__(self, token: str) -> None:
        self._token = token

    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        given = dict(handler_call_details.invocation_metadata).get("authorization", "")
        public = handler_call_details.method.startswith(f"/{health.SERVICE_NAME}/")
        if public or admits(self._token, given):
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
