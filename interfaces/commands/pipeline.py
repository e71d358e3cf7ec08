"""The pipeline, its stages, and the project's state."""

from pathlib import Path
from typing import Any

import click

from ..output import Reply
from .group import (
    announce,
    call,
    command,
    env_option,
    headed_option,
    only_option,
    rediscover_option,
    replies,
    seed_option,
    url_option,
    workspace,
)

shares_option = click.option("--shares", type=click.IntRange(1, 64), help="Split the tests into so many parts.")
over_option = click.option("--over", type=click.Choice(["here", "pool", "dask", "ray"]), help="Where the parts run.")


@command()
@click.option(
    "--dir", "folder", type=click.Path(path_type=Path, file_okay=False), default="surveyor-demo", show_default=True
)
@headed_option
def demo(folder: Path, headed: bool) -> Reply:
    """Verify a small packaged application that has one real defect."""
    from ..demo import run_demo

    return run_demo(folder, headed=headed)


@command()
@click.option("--url", default="http://127.0.0.1:8000/", show_default=True, help="The application's address.")
@click.option(
    "--github", metavar="OWNER/REPO@REF", help="Also write workflows, which use Surveyor's action from there."
)
def init(url: str, github: str | None) -> Reply:
    """Write a starting surveyor.yaml and requirements.md. Never overwrites."""
    from .. import project, workflows

    action = None if github is None else workflows.action_named(github)
    reply = project.init(workspace(), url)
    return workflows.add_to(reply, workspace(), action) if action else reply


@command()
@only_option
@env_option
@url_option
@seed_option
@headed_option
@rediscover_option
@shares_option
@over_option
def verify(**options: Any) -> Reply:
    """The whole pipeline: review, ingest, explore, bdd, automate, run, report, learn."""
    return replies().of_run(call("verify", **options), workspace())


@command()
@click.argument("files", nargs=-1)
@click.option("--notes", is_flag=True, help="Also show notes on style, waived findings and all that was skipped.")
def review(files: tuple[str, ...], notes: bool) -> Reply:
    """Read and review requirements. With FILES, needs no configuration."""
    from .. import questioning

    found = questioning.review_of(workspace(), files) if files else call("review")
    return questioning.of_review(found, workspace(), files, notes=notes)


@command()
@click.argument("paths", nargs=-1)
@click.option("--requirements", "against", multiple=True, metavar="FILE", help="Compare with these. May be repeated.")
def ingest(paths: tuple[str, ...], against: tuple[str, ...]) -> Reply:
    """Read documents, OpenAPI, code, HAR and tests, and say where they disagree. With PATHS, needs no configuration."""
    from .. import ingesting

    if paths or against:
        return ingesting.ingest_paths(Path.cwd().resolve(), paths, against)
    return ingesting.of_knowledge(call("ingest"), "surveyor explore")


@command()
@click.option("--budget", type=click.FloatRange(min=1), metavar="SECONDS", help="For learning and hunting together.")
@click.option("--seed", type=int, help="Seeds the random walks.")
@click.option("--no-hunt", is_flag=True, help="Only learn the application, and report what that meets.")
@env_option
@url_option
@headed_option
def explore(no_hunt: bool, **options: Any) -> Reply:
    """Learn the application's screens, forms and actions, and hunt for defects. Needs no requirements."""
    from .. import finding

    return finding.explore(Path.cwd(), hunt=not no_hunt, **options)


@command()
@env_option
def bdd() -> Reply:
    """Write the scenarios as Gherkin."""
    return replies().of_scenarios(call("bdd"))


@command()
@only_option
@env_option
@url_option
@headed_option
def automate(**options: Any) -> Reply:
    """Write a test for each scenario, and prove it by sabotage."""
    return replies().of_assets(call("automate", **options))


@command()
@only_option
@env_option
@url_option
@seed_option
@headed_option
@shares_option
@over_option
def run(**options: Any) -> Reply:
    """Run the existing suite and report, with no discovery."""
    return replies().of_run(call("run", **options), workspace())


@command()
def report() -> Reply:
    """Write the last run's HTML page, Markdown, JUnit and CTRF."""
    return replies().of_report(call("report"), workspace())


@command()
def learn() -> Reply:
    """Propose lessons from the last run and from exploration."""
    from .. import lessons

    return lessons.listing(call("learn"))


@command()
@env_option
def doctor() -> Reply:
    """Check the machine, the configuration and the target."""
    from ..doctor import doctor

    return doctor(workspace())


@command()
@click.argument("actor")
@env_option
@url_option
@click.option("--timeout", type=click.FloatRange(1, 3600), default=300, show_default=True, metavar="SECONDS")
def login(actor: str, url: str | None, timeout: float) -> Reply:
    """Sign in by hand in a browser window, and save the session for an actor with `sign_in: saved`."""
    from ..login import login

    return login(workspace(), actor, url, timeout)


@command()
def status() -> Reply:
    """Show what each stage has left, and the last results."""
    from .. import project

    return project.status(workspace())


@command("next")
def next_command() -> Reply:
    """Say what to run next."""
    from .. import project

    step, reason = project.next_step(workspace())
    return Reply(step, {"reason": reason}, [reason])


@command()
@click.argument("note", required=False)
def journal(note: str | None) -> Reply:
    """Show the journal, or add NOTE to it. Entries are never changed."""
    from .. import project

    return project.journal(workspace(), note)


@command()
@click.option("--port", type=click.IntRange(0, 65535), default=4200, show_default=True, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def ui(port: int, no_browser: bool) -> None:
    """Open the Prefect UI on past runs and their artifacts, until Ctrl-C."""
    from ..ui import serve

    serve(workspace(), port, announce, open_browser=not no_browser)
