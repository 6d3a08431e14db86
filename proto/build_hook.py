"""Compiles the proto into `kg_server/api` whenever the project is built or installed."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ProtoHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        with TemporaryDirectory() as out:
            command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{root / 'proto'}"]
            command += [f"--python_out={out}", f"--mypy_out=quiet:{out}", "kg/v1/runtime.proto"]
            subprocess.run(command, check=True)
            shutil.copytree(Path(out, "kg", "v1"), root / "kg_server" / "api", dirs_exist_ok=True)
