"""Schedules, workers and the shared store."""

from typing import Any

import click

from ..output import Reply
from .group import announce, caller, cli, command, env_option, json_option, workspace


def _team() -> Any:
    from .. import team

    return team


@command()
@click.option("--schedule", metavar="CRON|SECONDS", help="In place of team.schedule.")
@click.option("--port", type=click.IntRange(0, 65535), default=4200, show_default=True, help="Without PREFECT_API_URL.")
@env_option
def serve(schedule: str | None, port: int) -> None:
    """Run on a schedule, on changes and from the Prefect UI, on this machine, until Ctrl-C."""
    _team().serve(workspace(), caller(), schedule, port, announce)


@command()
@click.option("--dry-run", is_flag=True, help="Only write prefect.yaml.")
@env_option
def deploy(dry_run: bool) -> Reply:
    """Write prefect.yaml, and deploy the flows to a work pool."""
    return _team().deploy(workspace(), dry_run=dry_run)


@command()
@click.option("--name", help="Its name in the Prefect UI.")
@click.option("--limit", type=click.IntRange(1, 64), default=2, show_default=True, help="Runs and shares at once.")
def worker(name: str | None, limit: int) -> None:
    """Take the pool's runs in this checkout, until Ctrl-C."""
    _team().worker(workspace(), name, limit, announce)


@command()
@env_option
def watch() -> Reply:
    """Look once for changes to the requirements, the git head and the application. One starts a deployed run."""
    return _team().watch(workspace())


@cli.group()
def store() -> None:
    """Share runs and their evidence through S3 or a folder."""


@store.command()
@json_option
def push() -> Reply:
    """Upload the runs that the store lacks. An upload that broke off goes on."""
    return _team().push(workspace())


@store.command()
@click.option("--last", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many to look at.")
@json_option
def pull(last: int) -> Reply:
    """Fetch the latest runs of other machines."""
    return _team().pull(workspace(), last)


@store.command()
@click.argument("run", required=False)
@json_option
def link(run: str | None) -> Reply:
    """Give an expiring link to a run's report, by default the latest."""
    return _team().link(workspace(), run)
