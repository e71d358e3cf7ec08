"""`surveyor assess`: reviews in several passes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..output import Reply
from .group import cli, env_option, json_option, reason_option, workspace

Handler = Callable[..., Reply]

name_argument = click.argument("name", required=False)
_FILE = click.Path(path_type=Path, readable=False)


def _assessing() -> Any:
    from .. import assessing

    return assessing


def _options(*options: Callable[[Handler], Handler]) -> Callable[[Handler], Handler]:
    def decorate(function: Handler) -> Handler:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


start_options = _options(
    click.option("--lens", default="", help="ui, architecture, product, tests, copy, docs or security."),
    click.option("--rubric", type=_FILE, metavar="FILE", help="A lens of your own: Markdown with front matter."),
    click.option("--min-passes", type=int, help="By default 2."),
    click.option("--max-passes", type=int, help="By default 6."),
)
input_options = _options(
    name_argument,
    click.option(
        "--from", "source", type=_FILE, metavar="FILE", help="JSON or JSON Lines. By default, standard input."
    ),
    click.option("--given", default="", hidden=True),
    click.option("--more", is_flag=True, help="More is to come, so the phase stays owed."),
    json_option,
)


@cli.group(invoke_without_command=True)
@json_option
@click.pass_context
def assess(context: click.Context) -> Reply | None:
    """Review screens, code, tests or wording in passes, and stop only when all is graded.

    The first pass goes predict, survey, appraise, deliberate, revise, judge, decide. Later ones leave out survey and
    appraise. Without a NAME, a command acts on the open assessment last touched.
    """
    return None if context.invoked_subcommand else _assessing().listing(workspace())


@assess.command()
@click.argument("name")
@start_options
@json_option
def start(name: str, lens: str, rubric: Path | None, **passes: int | None) -> Reply:
    """Open an assessment, and show its lens."""
    return _assessing().start(workspace(), name, lens, rubric, **passes)


@assess.command()
@name_argument
@click.option("--churn", type=float, required=True, help="The deltas that you expect for each finding, such as 0.2.")
@click.option("--note", default="", help="What you expect to find.")
@json_option
def predict(name: str | None, churn: float, note: str) -> Reply:
    """Say how much this pass will change."""
    return _assessing().say(workspace(), name, "predict", churn=churn, note=note)


@assess.command()
@input_options
def survey(name: str | None, **given: object) -> Reply:
    """List the units. Each must be graded before a stop.

    \b
    [{"id": "cart", "title": "The cart", "paths": ["web/cart.html"]}]
    """
    return _assessing().give(workspace(), name, "survey", **given)


@assess.command()
@input_options
def appraise(name: str | None, **given: object) -> Reply:
    """Grade the units with findings.

    \b
    [{"unit": "cart", "dimension": "states", "title": "An empty cart is blank",
      "evidence": "web/cart.html:12", "score": 2, "severity": "should",
      "confidence": 0.9, "effort": "s", "suggestion": "Link to the shop."}]

    Severity is must, should, could or note. A sound unit gets a note.
    """
    return _assessing().give(workspace(), name, "appraise", **given)


@assess.command()
@input_options
@click.option("--skip", metavar="REASON", help="Let no voice argue in this pass.")
def deliberate(name: str | None, skip: str | None, **given: object) -> Reply:
    """Give the arguments of the four voices.

    \b
    [{"voice": "dreamer", "argument": "What is missing?"},
     {"voice": "builder", "argument": "Can each finding be acted on?"},
     {"voice": "empath",  "argument": "How much does each matter, and to whom?"},
     {"voice": "skeptic", "argument": "Is each true?"}]
    """
    if skip is None:
        return _assessing().give(workspace(), name, "deliberate", **given)
    if any(given.values()):
        raise click.UsageError("Give either voices or --skip.")
    return _assessing().say(workspace(), name, "deliberate", skipped=skip)


@assess.command()
@input_options
def revise(name: str | None, **given: object) -> Reply:
    """Apply a batch of deltas, as a whole or not at all. [] changes nothing.

    \b
    [{"op": "change", "finding": "F1", "severity": "must", "reason": "..."}]

    \b
    add          a finding's fields
    edit         finding; title, detail, suggestion, evidence
    change       finding; score, severity, confidence, effort, status
    delete       finding
    unit-add     id, title, paths
    unit-edit    unit; title, paths
    unit-delete  unit; phantom
    """
    return _assessing().give(workspace(), name, "revise", **given)


@assess.command()
@name_argument
@json_option
def judge(name: str | None) -> Reply:
    """Measure the pass, and advise whether to stop."""
    return _assessing().say(workspace(), name, "judge")


@assess.command()
@name_argument
@click.option("--stop", is_flag=True, help="Close it. Refused while a unit is ungraded.")
@click.option("--continue", "go_on", is_flag=True, help="Begin another pass.")
@reason_option
@json_option
def decide(name: str | None, stop: bool, go_on: bool, reason: str) -> Reply:
    """Stop, or go on. Going against the advice takes a reason."""
    if stop == go_on:
        raise click.UsageError("Give either --stop or --continue.")
    return _assessing().say(workspace(), name, "decide", choice="stop" if stop else "continue", reason=reason)


@assess.command()
@name_argument
@click.option("--reason", required=True, help="Why. It stays in the report.")
@json_option
def abort(name: str | None, reason: str) -> Reply:
    """Give up. The report names what was never graded."""
    return _assessing().say(workspace(), name, "abort", reason=reason)


@assess.command()
@name_argument
@start_options
@click.option("--screens", is_flag=True, help="Open each explored screen, and measure its accessibility.")
@click.option("--ask-model", is_flag=True, help="Have the configured model grade, argue and revise.")
@env_option
@json_option
def run(name: str | None, **options: Any) -> Reply:
    """List, measure and judge by itself, as far as it can. With a lens, it starts NAME first."""
    from .. import assessing_alone

    return assessing_alone.run(workspace(), name, **options)


@assess.command("list")
@json_option
def listing() -> Reply:
    """List the assessments, the last touched first."""
    return _assessing().listing(workspace())


@assess.command()
@name_argument
@json_option
def status(name: str | None) -> Reply:
    """Show the lens, the phase that is owed and what is ungraded."""
    return _assessing().status(workspace(), name)


@assess.command()
@name_argument
@json_option
def report(name: str | None) -> Reply:
    """Show the findings and the passes, as Markdown."""
    return _assessing().report(workspace(), name)


@assess.command()
@name_argument
@click.option(
    "--severity",
    type=click.Choice(["must", "should", "could", "note"]),
    default="could",
    show_default=True,
    help="The least that is taken in.",
)
@click.option("--dry-run", is_flag=True, help="Show the plan, and write nothing.")
@json_option
def apply(name: str | None, severity: str, dry_run: bool) -> Reply:
    """Write the open findings as a plan. It changes no source."""
    return _assessing().apply(workspace(), name, severity, dry_run=dry_run)
