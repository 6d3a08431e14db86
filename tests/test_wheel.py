"""The wheel works away from the checkout."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from conftest import Site


def test_the_wheel_holds_three_packages_and_builds_the_plugin(tmp_path):
    build = [sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        tops = {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name}
        assert tops == {"graph_schema", "model_runtime", "kg_server"}
        assert "kg_server/starter/reports.csv" in wheel.namelist()
    command = [sys.executable, "-m", "kg_server.cli.main", "plugin", "build", "--strict"]
    env = Site(tmp_path / "home").env
    said = subprocess.check_output(command, cwd=tmp_path / "site", env=env, text=True)
    assert "server.jvm.additional=-Dkg.runtime.file=" in said
    assert "kg/cypher/readings/write.cypher" in ZipFile(tmp_path / "site" / "kegi.jar").namelist()
