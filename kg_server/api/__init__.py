"""The service on the wire: its messages, gRPC and HTTP. `runtime_pb2` is made by the build."""
