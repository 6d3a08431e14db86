import socket

from kg_server.local import workspace
from kg_server.local.workspace import LOOPBACK, Workspace


def test_workspaces_that_start_together_get_different_ports(tmp_path, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as probe:
        usual = probe.getsockname()[1]
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(workspace, "USUAL_PORTS", {"bolt": usual})
    first, second, third = (Workspace(tmp_path / name) for name in "abc")

    def claim(one):
        return one.claim_ports({"bolt": None})["bolt"]

    assert claim(first) == claim(first) == usual != claim(second)
    first.release_ports()
    assert claim(third) == usual
