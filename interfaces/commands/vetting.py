"""Explaining, reviewing, planning and proposing."""

from pathlib import Path

import click

from ..output import Reply
from .group import command, env_option, only_option, workspace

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
@click.option("--form", metavar="ADDRESS", help="Plan one act on the form at this address. Alone, show its fields.")
@click.option("--set", "values", multiple=True, metavar="LABEL=VALUE", help="A field's value. May be repeated.")
@click.option("--set-env", "secrets", multiple=True, metavar="LABEL=VARIABLE", help="A secret value, from a variable.")
@click.option("--click", "control", default="", metavar="NAME", help="The one control that may be clicked.")
@click.option("--as", "actor", default="", metavar="ACTOR", help="Who signs in. Without it, nobody does.")
@click.option("--check", default="", metavar="ADDRESS", help="A page that will show the values once they are stored.")
@env_option
def plan(
    paths: tuple[Path, ...], form: str | None, values: tuple[str, ...], secrets: tuple[str, ...], **named: str
) -> Reply:
    """Score each scenario as automate, consider or manual; or, with --form, plan one act on a form."""
    if form is None:
        if values or secrets or any(named.values()):
            raise click.UsageError("--set, --set-env, --click, --as and --check go with --form.")
        from .. import reviewing

        return reviewing.plan(workspace(), paths)
    if paths:
        raise click.UsageError("Give either PATHS or --form.")
    from .. import acting

    return acting.plan(workspace(), form, values, secrets, **named)


@command()
@click.argument("plan")
@click.option("--submit", is_flag=True, help="Click the planned control. This happens at most once.")
@click.option("--token", default="", help="The plan's token, which --submit needs.")
@env_option
def apply(plan: str, submit: bool, token: str) -> Reply:
    """Fill the form of PLAN, an id or a path, without submitting it."""
    from .. import acting

    return acting.apply(workspace(), plan, submit=submit, token=token)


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
