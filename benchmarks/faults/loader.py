"""The client to be killed. It loads a file, and prints how many documents are acknowledged."""

import sys
from pathlib import Path

from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options

if __name__ == "__main__":
    home, file = map(Path, sys.argv[1:])
    with Client.local(Workspace(home)) as client:
        for reply in client.loading(read_documents(file, Options(), []), file=str(file)):
            print(reply.new + reply.changed + reply.unchanged, flush=True)
