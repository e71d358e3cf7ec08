"""The `surveyor` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import logging
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..core.errors import InputError, SurveyorError
from .output import ProgressLines, Reply

_only = click.option("--only", multiple=True, metavar="ID", help="Only this requirement. May be repeated.")
_url = click.option("--url", help="Another address for this run. It grants no writes.")
_seed = click.option("--seed", type=int, help="Seeds the waits between retries.")
_headed = click.option("--headed", is_flag=True, help="Show the browser.")
_rediscover = click.option("--rediscover", is_flag=True, help="Explore again, even if the application looks the same.")


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="surveyor", message="surveyor %(version)s")
def cli() -> None:
    """Finds out which of your requirements a running web application meets.

    Start with `surveyor demo`, or with `surveyor init` and then `surveyor verify`.
    """


def _command(name: str | None = None) -> Callable[[Callable[..., Reply | None]], click.Command]:
    as_json = click.option("--json", is_flag=True, expose_value=False, help="Print one JSON document.")
    return lambda function: cli.command(name)(as_json(function))


def _wants_json() -> bool:
    arguments = sys.argv[1:]
    return "--json" in (arguments[: arguments.index("--")] if "--" in arguments else arguments)


def _here() -> Any:
    from ..core.workspace import Workspace

    return Workspace(Path.cwd())


def _call(command: str, **options: Any) -> Any:
    from .running import call

    return call(command, Path.cwd(), **options)


def _replies() -> Any:
    from . import replies

    return replies


@_command()
@click.option(
    "--dir", "folder", type=click.Path(path_type=Path, file_okay=False), default="surveyor-demo", show_default=True
)
@_headed
def demo(folder: Path, headed: bool) -> Reply:
    """Verify a small packaged application that has one real defect."""
    from .demo import run_demo

    return run_demo(folder, headed=headed)


@_command()
@click.option("--url", default="http://127.0.0.1:8000/", show_default=True, help="The application's address.")
def init(url: str) -> Reply:
    """Write a starting surveyor.yaml and requirements.md. Never overwrites."""
    from . import project

    return project.init(_here(), url)


@_command()
@_only
@_url
@_seed
@_headed
@_rediscover
def verify(**options: Any) -> Reply:
    """The whole pipeline: review, ingest, explore, bdd, automate, run, report, learn."""
    return _replies().of_run(_call("verify", **options), _here())


@_command()
@click.argument("files", nargs=-1)
def review(files: tuple[str, ...]) -> Reply:
    """Read and review requirements. With FILES, needs no configuration."""
    from ..core.config import CONFIG_FILE
    from ..tasks import review as reviewing

    here = Path.cwd().resolve()
    found = reviewing.review(reviewing.requirement_files(list(files), here), here) if files else _call("review")
    return _replies().of_review(found, configured=(here / CONFIG_FILE).exists())


@_command()
def ingest() -> Reply:
    """Take terms, entities and roles from the project's Markdown."""
    return _replies().of_knowledge(_call("ingest"))


@_command()
@click.option("--budget", type=click.FloatRange(min=1), metavar="SECONDS", help="Start nothing new after this long.")
@_url
@_headed
def explore(**options: Any) -> Reply:
    """Learn the application's screens, forms and actions. Needs no requirements."""
    from ..core.config import load_config
    from ..sensors.support.settings import Settings

    app = _call("explore", rediscover=True, **options)
    return _replies().of_map(app, Settings.of(load_config(Path.cwd()).at(options["url"]).model_dump()))


@_command()
def bdd() -> Reply:
    """Write the scenarios as Gherkin."""
    return _replies().of_scenarios(_call("bdd"))


@_command()
@_only
@_url
@_headed
def automate(**options: Any) -> Reply:
    """Write a test for each scenario, and prove it by sabotage."""
    return _replies().of_assets(_call("automate", **options))


@_command()
@_only
@_url
@_seed
@_headed
def run(**options: Any) -> Reply:
    """Run the existing suite and report, with no discovery."""
    return _replies().of_run(_call("run", **options), _here())


@_command()
def report() -> Reply:
    """Write the last run's HTML page, Markdown and JUnit."""
    return _replies().of_report(_call("report"), _here())


@_command()
def learn() -> Reply:
    """Propose lessons from the last run."""
    return _replies().of_lessons(_call("learn"))


@_command()
def doctor() -> Reply:
    """Check the machine, the configuration and the target."""
    from .doctor import doctor

    return doctor(_here())


@_command()
def status() -> Reply:
    """Show what each stage has left, and the last results."""
    from . import project

    return project.status(_here())


@_command("next")
def next_command() -> Reply:
    """Say what to run next."""
    from . import project

    command, reason = project.next_step(_here())
    return Reply(command, {"reason": reason}, [reason])


@_command()
@click.argument("note", required=False)
def journal(note: str | None) -> Reply:
    """Show the journal, or add NOTE to it. Entries are never changed."""
    from . import project

    return project.journal(_here(), note)


@_command()
@click.option("--port", type=click.IntRange(0, 65535), default=4200, show_default=True, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def ui(port: int, no_browser: bool) -> None:
    """Open the Prefect UI on past runs and their artifacts, until Ctrl-C."""
    from .ui import serve

    serve(_here(), port, lambda reply: reply.print(as_json=_wants_json()), open_browser=not no_browser)


def _reply() -> Reply | None:
    try:
        arguments = sys.argv[1:]
        if arguments[:1] == ["--json"]:
            arguments = [*arguments[1:2], "--json", *arguments[2:]]
        result = cli.main(arguments or ["--help"], prog_name="surveyor", standalone_mode=False)
        return result if isinstance(result, Reply) else None
    except SurveyorError as error:
        return Reply.of(error)
    except click.ClickException as error:
        return Reply.of(InputError("bad_usage", error.format_message(), then="surveyor --help"))
    except (KeyboardInterrupt, click.Abort):
        message = "Interrupted. Finished stages and proofs are kept, and the same command goes on from there."
        return Reply.of(SurveyorError("interrupted", message, then=" ".join(["surveyor", *sys.argv[1:2]])))
    except Exception as error:
        if os.environ.get("SURVEYOR_DEBUG"):
            traceback.print_exc()
        if isinstance(error, OSError):
            return Reply.of(
                SurveyorError("system_error", f"{error.strerror or error}: {error.filename or 'no file named'}.")
            )
        message = f"Surveyor met a fault of its own ({type(error).__name__}). Set SURVEYOR_DEBUG=1 to see where."
        return Reply.of(SurveyorError("internal_error", message))


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Even where the parent ignores it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    progress, log = ProgressLines(), logging.getLogger("surveyor")
    log.addHandler(progress)
    log.setLevel(logging.DEBUG)
    log.propagate = False
    reply = _reply()
    progress.clear()
    if reply:
        reply.print(as_json=_wants_json())
    sys.exit(reply.status if reply else 0)
