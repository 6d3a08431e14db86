"""`kg jobs`, and following a job from the terminal."""

import click

from kg_server.api import runtime_pb2 as pb
from kg_server.cli.terminal import json_option, progress_bar, say, say_rows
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


@click.group()
def jobs() -> None:
    """Training and other long work."""


@jobs.command("list")
@json_option
def list_jobs(as_json: bool) -> None:
    """List the latest, oldest first."""
    with Client.local() as client:
        rows = [
            {"job": j.id, "state": j.state, "message": j.message or j.stage} for j in client.jobs()
        ]
    say_rows(rows, as_json)


@jobs.command()
@click.argument("job")
def cancel(job: str) -> None:
    """Stop one at its next step."""
    with Client.local() as client:
        say(client.cancel(pb.Job(id=job)).message or "It stops at its next step.")
