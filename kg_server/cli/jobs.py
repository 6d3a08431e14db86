"""Following a job from the terminal."""

from kg_server.api import runtime_pb2 as pb
from kg_server.cli.terminal import progress_bar, say
from kg_server.client import Client


def follow(client: Client, job: pb.Job) -> pb.Job:
    """Show its progress and then its outcome. Ctrl-C cancels it."""
    try:
        with progress_bar() as progress:
            job = client.wait(job, progress)
    except KeyboardInterrupt:
        client.cancel(job)
        raise
    say(job.message)
    return job
