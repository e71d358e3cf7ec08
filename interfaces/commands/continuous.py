"""From a change to the tests that it bears on."""

from pathlib import Path
from typing import Any

import click

from ..output import Reply
from .group import cli, command, env_option, json_option, workspace

base_option = click.option(
    "--base", metavar="REF", help="What the change is measured from. By default, the main branch."
)
mode_option = click.option("--mode", type=click.IntRange(0, 4), help="A lower mode than the base grants.")
into_option = click.option("--into", metavar="BRANCH", help="What the pull request is for. By default, this branch.")


def _replies() -> Any:
    from .. import continuous

    return continuous


@cli.group()
def continuous() -> None:
    """What a change touches, what no test covers, and tests to close the gaps. `check` runs the whole loop."""


@continuous.command()
@base_option
@mode_option
@into_option
@click.option("--no-pull-request", is_flag=True, help="Leave proposed tests in the checkout.")
@env_option
@json_option
def check(base: str | None, mode: int | None, into: str | None, no_pull_request: bool) -> Reply:
    """Take every step that the mode approves. Exits 1 if what should be verified is not."""
    return _replies().check(workspace(), base, mode, into, offer=not no_pull_request)


@continuous.command()
@env_option
@json_option
def record() -> Reply:
    """Run each test, and note the code, templates and routes that it reaches."""
    return _replies().record(workspace())


@continuous.command()
@base_option
@json_option
def changes(base: str | None) -> Reply:
    """List the changed files, committed or not."""
    return _replies().changes(workspace(), base)


@continuous.command()
@base_option
@json_option
def impact(base: str | None) -> Reply:
    """List the features and requirements that they bear on, each with the reason."""
    return _replies().impact(workspace(), base)


@continuous.command()
@base_option
@json_option
def gaps(base: str | None) -> Reply:
    """List what they touch and no test covers."""
    return _replies().gaps(workspace(), base)


@continuous.command()
@base_option
@mode_option
@env_option
@json_option
def propose(base: str | None, mode: int | None) -> Reply:
    """Say what would close each gap. Mode 1 notes test ideas, and mode 3 writes and proves the tests."""
    return _replies().propose(workspace(), base, mode)


@continuous.command("pull-request")
@base_option
@into_option
@json_option
def pull_request(base: str | None, into: str | None) -> Reply:
    """Offer the proposed tests in a labelled pull request. It needs mode 3, and merges nothing."""
    return _replies().pull_request(workspace(), base, into)


@command()
@click.argument("reply", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--comment", is_flag=True, help="Also keep one comment on the job's pull request.")
def publish(reply: Path, comment: bool) -> Reply:
    """In GitHub Actions: show the JSON of `run`, `verify` or `continuous check` as a summary and annotations."""
    from .. import publishing

    return publishing.publish(workspace(), reply, comment=comment)
