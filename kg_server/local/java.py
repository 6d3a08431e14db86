"""The JDK's programs."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from graph_schema.plain.errors import KgError

_ADVICE = "install a JDK 17 or 21, and put it on PATH or in JAVA_HOME."


def find_tool(name: str) -> str:
    """The path of `java` or `javac`."""
    home = os.environ.get("JAVA_HOME")
    path = (home and shutil.which(name, path=Path(home, "bin"))) or shutil.which(name)
    if not path:
        raise KgError(f"Java's `{name}` was not found; {_ADVICE}")
    told = subprocess.run([path, "-version"], capture_output=True, text=True, check=False)
    version = re.search(r'(?:version "|javac )(\d+)', told.stdout + told.stderr)
    if not version or int(version[1]) < 17:
        raise KgError(f"{path} is not Java 17 or later; {_ADVICE}")
    return path


def argument_file(arguments: Sequence[object]) -> str:
    """The text of an `@file`. Other users cannot see it, and it has no limit on its length."""
    escaped = (str(a).replace("\\", "\\\\").replace('"', '\\"') for a in arguments)
    return "".join(f'"{argument}"\n' for argument in escaped)


def class_path(paths: Sequence[Path]) -> str:
    return os.pathsep.join(map(str, paths))


def run_tool(
    name: str, arguments: Sequence[object], environment: Mapping[str, str] | None = None
) -> None:
    with TemporaryDirectory() as folder:
        listed = Path(folder, "arguments")
        listed.write_text(argument_file(arguments), "utf-8")
        command = [find_tool(name), f"@{listed}"]
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        raise KgError(f"{name} failed: {(done.stderr or done.stdout).strip()[-2000:]}")
