"""Results that other tools made."""

from pathlib import Path

import click

from ..output import Reply
from .group import command


@command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, readable=False))
def results(files: tuple[Path, ...]) -> Reply:
    """Read other tools' results: JUnit XML, CTRF or Playwright JSON.

    Counts the tests, folds reruns into attempts, and groups failures by cause. Give the files of several runs to tell
    flaky tests from regressions. A folder stands for the results in it. Exits 0 when the files were read, whatever
    they say.
    """
    from ..results import reply

    return reply(files)
