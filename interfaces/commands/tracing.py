"""Traceability and test ideas."""

from pathlib import Path

import click

from ..output import Reply
from .group import command, only_option, workspace


@command()
@click.argument("what", required=False)
@click.option(
    "--export",
    "exports",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write it to a .csv or .xlsx file. May be repeated.",
)
def trace(what: str | None, exports: tuple[Path, ...]) -> Reply:
    """Show the traceability matrix, with its gaps, stale links and orphans.

    WHAT narrows it to a requirement, or leads back from an idea, a scenario, a test, a run, a route, a file or a
    FILE:LINE to the requirements that it serves.
    """
    from .. import tracing

    return tracing.trace(workspace(), what, exports)


@command()
@only_option
def ideas(only: tuple[str, ...]) -> Reply:
    """Seed happy, edge and negative test ideas from the requirements, and list all ideas."""
    from .. import ideas

    return ideas.seed(workspace(), only)
