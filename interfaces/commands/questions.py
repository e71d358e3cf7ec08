"""The review's open questions and waivers."""

import click

from ..output import Reply
from .group import command, workspace

files_argument = click.argument("files", nargs=-1)


@command()
@files_argument
def questions(files: tuple[str, ...]) -> Reply:
    """List the review's open questions, and the answers given so far."""
    from .. import questioning

    return questioning.list_questions(workspace(), files)


@command()
@click.argument("finding")
@click.argument("text")
@files_argument
def answer(finding: str, text: str, files: tuple[str, ...]) -> Reply:
    """Keep TEXT as the answer to a finding's question."""
    from .. import questioning

    return questioning.answer(workspace(), finding, text, files)


@command()
@click.argument("finding")
@files_argument
@click.option("--reason", required=True, help="Why the finding may stay.")
def waive(finding: str, files: tuple[str, ...], reason: str) -> Reply:
    """Accept a finding of the review, until the requirement is reworded."""
    from .. import questioning

    return questioning.waive(workspace(), finding, reason, files)
