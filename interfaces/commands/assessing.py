"""Explaining, reviewing and proposing."""

from pathlib import Path

import click

from ..output import Reply
from .group import command, only_option, workspace

paths_argument = click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))


@command()
@click.argument("name", metavar="ID")
def explain(name: str) -> Reply:
    """Show a requirement's claims, path, checks, proof and last verdict."""
    from .. import explaining

    return explaining.explain(workspace(), name)


@command("review-bdd")
@paths_argument
def review_bdd(paths: tuple[Path, ...]) -> Reply:
    """Review the Gherkin in e2e/features, or in PATHS."""
    from .. import reviewing

    return reviewing.review_bdd(workspace(), paths)


@command()
@paths_argument
def plan(paths: tuple[Path, ...]) -> Reply:
    """Score each scenario as automate, consider or manual."""
    from .. import reviewing

    return reviewing.plan(workspace(), paths)


@command("review-automation")
@paths_argument
def review_automation(paths: tuple[Path, ...]) -> Reply:
    """Review the Python tests and page objects in e2e, or in PATHS."""
    from .. import reviewing

    return reviewing.review_automation(workspace(), paths)


@command()
@only_option
@click.option("--again", is_flag=True, help="Ask again, even though nothing has changed.")
def propose(only: tuple[str, ...], again: bool) -> Reply:
    """Ask the configured model for readings and steps where there is no test."""
    from .. import proposing

    return proposing.propose(workspace(), only, again=again)
