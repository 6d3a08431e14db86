"""The `kg` command."""

import atexit
import gc
import sys
from typing import Any

import click

from graph_schema.plain.errors import KgError
from kg_server.cli import (
    answers,
    demo,
    documents,
    entities,
    evaluate,
    export,
    jobs,
    models,
    ontology,
    query,
    review,
    servers,
    show,
    upkeep,
)
from kg_server.cli.terminal import printable


class _Kg(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KgError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=_Kg, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kegi")
def kg() -> None:
    """Turn work orders and fault reports into a knowledge graph in Neo4j. Start with `kg demo`."""
    if click.get_current_context().invoked_subcommand in ("status", "query"):
        # Neo4j's driver imports these if it can, which takes a third of the commands' time.
        for unused in "pandas", "numpy":
            sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
        atexit.register(gc.freeze)  # Python's last collections would take another sixth


for command in (
    *(servers.up, servers.down, servers.status, servers.serve, servers.plugin, servers.fetch),
    *(demo.demo, demo.starter, jobs.jobs),
    *(upkeep.check, upkeep.backup, upkeep.restore, upkeep.uninstall),
    *(ontology.ontology, models.labels, models.train, evaluate.evaluate, models.model),
    *(documents.load, documents.extract, documents.forget, query.query, entities.entity),
    *(*answers.COMMANDS, answers.assets, show.show, review.review, export.export),
):
    kg.add_command(command)

if __name__ == "__main__":
    kg(prog_name="kg")
