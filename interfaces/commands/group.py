"""The group that commands join, and the options that they share."""

import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ...core.errors import InputError
from ..output import Reply
from .contents import write_contents

_UNSAID = click.core.ParameterSource.DEFAULT


def _choose_environment(_: click.Context, __: click.Parameter, name: str | None) -> None:
    if name is not None:
        os.environ["SURVEYOR_ENV"] = name  # Where `load_config` looks, and plain pytest too.


env_option = click.option(
    "--env", metavar="NAME", expose_value=False, callback=_choose_environment, help="An environment of surveyor.yaml."
)
json_option = click.option("--json", is_flag=True, expose_value=False, help="Print one JSON document.")
only_option = click.option("--only", multiple=True, metavar="ID", help="Only this requirement. May be repeated.")
url_option = click.option("--url", help="Another address for this run. It grants no writes.")
seed_option = click.option("--seed", type=int, help="Seeds the waits between retries.")
headed_option = click.option("--headed", is_flag=True, help="Show the browser.")
reason_option = click.option("--reason", default="", help="Why. It is kept on record.")
rediscover_option = click.option("--rediscover", is_flag=True, help="Explore again, even if nothing looks changed.")


class _Governed(click.Command):
    """Every command is one of these, so none can go round the pipeline."""

    def invoke(self, ctx: click.Context) -> Any:
        from ...core.governance.actions import Intent, action_of

        given = {name: value for name, value in ctx.params.items() if ctx.get_parameter_source(name) != _UNSAID}
        intent = Intent.of(ctx.command_path.partition(" ")[2], given)
        if action_of(intent).is_read_only:
            return super().invoke(ctx)
        from ...flows.governing import governed

        with governed(workspace(), caller(), intent) as grant:
            try:
                reply = super().invoke(ctx)
            except click.ClickException as error:
                raise bad_usage(error) from None
            assert grant
            grant.status = reply.status
        return reply


class _Group(click.Group):
    command_class = _Governed

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """With each one's whole first sentence, where click would cut it short."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, one.get_short_help_str(200)) for name, one in self.commands.items()])


class _Surveyor(_Group):
    group_class = _Group

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_contents(formatter)
        click.Command.format_options(self, ctx, formatter)


@click.group(
    cls=_Surveyor,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="`surveyor COMMAND --help` explains one. Each ends by naming the next to run.",
)
@click.version_option(package_name="surveyor", message="surveyor %(version)s")
def cli() -> None:
    """Finds out which of your requirements a running web application meets.

    To see it at work first, run `surveyor demo`.
    """


def command(name: str | None = None) -> Callable[[Callable[..., Reply | None]], click.Command]:
    return lambda function: cli.command(name)(json_option(function))


def bad_usage(error: click.ClickException) -> InputError:
    return InputError("bad_usage", error.format_message(), then="surveyor --help")


def in_environment(command: str) -> str:
    """A command to suggest next, for the environment that this one ran in."""
    name, words = os.environ.get("SURVEYOR_ENV"), command.split()
    suggested = cli.commands.get(words[1]) if words[:1] == ["surveyor"] and words[1:] else None
    takes_one = suggested and any("--env" in option.opts for option in suggested.params)
    return f"{command} --env {shlex.quote(name)}" if name and takes_one and "--env" not in words else command


def wants_json() -> bool:
    arguments = sys.argv[1:]
    return "--json" in (arguments[: arguments.index("--")] if "--" in arguments else arguments)


def announce(reply: Reply) -> None:
    """For a server, which has its say before it runs."""
    reply.print(as_json=wants_json())


def caller() -> Any:
    from ...core.governance.policy import Caller

    return Caller.at_this_machine("command")


def workspace() -> Any:
    from ...core.workspace import Workspace

    return Workspace(Path.cwd())


def call(command: str, **options: Any) -> Any:
    from ..running import call

    return call(command, Path.cwd(), **options)


def replies() -> Any:
    from .. import replies

    return replies
