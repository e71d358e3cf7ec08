"""The suite in TypeScript."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..output import Reply
from .group import command, env_option

if TYPE_CHECKING:
    from ...tasks.automate.typescript import Checked, Translation

_WORDS = {"passed": "ok", "known_defect": "known defect", "failed": "failed", "skipped": "skipped"}


@command()
@click.option("--check", is_flag=True, help="Also install its packages, type-check it and run it. Needs Node.js.")
@env_option
def typescript(check: bool) -> Reply:
    """Write the tests as an @playwright/test suite in e2e-ts/. From then on, verify keeps it in step."""
    from ...core.assets import Assets
    from ...core.scenarios import Scenarios
    from ...flows.mission import LOG, Mission
    from ...tasks.automate import typescript

    mission = Mission(Path.cwd())
    here, config = mission.workspace, mission.config
    if check:
        config.require_passwords()
    with here.exclusive():
        translation = typescript.write_suite(here, here.require(Scenarios), here.require(Assets))
        reply = _of_translation(translation, typescript.FOLDER)
        if check and translation.specs:
            _add_results(reply, typescript.check(here.project, config, mission.application(), LOG.info))
    return reply


def _of_translation(translation: "Translation", folder: str) -> Reply:
    from ...core.words import counted

    specs, left_out = translation.specs, translation.left_out
    fields = {
        "folder": folder,
        "specs": [{"id": name, "file": path} for name, path in specs.items()],
        "left_out": [{"id": name, "reason": reason} for name, reason in left_out.items()],
        "kept": translation.kept,
    }
    lines = [f"left out      {name}  {reason}" for name, reason in left_out.items()]
    lines += [f"warning {path} has been edited, so it was left as it is." for path in translation.kept]
    lines.append(f"{folder} has {counted(len(specs), 'spec')}" + (f"; {len(left_out)} left out." if left_out else "."))
    return Reply("surveyor typescript --check", fields, lines) if specs else Reply("surveyor verify", fields, lines, 1)


def _add_results(reply: Reply, checked: "Checked") -> None:
    reply.fields |= checked.model_dump()
    reply.lines += [f"error {problem}" for problem in checked.problems]
    for test in checked.tests:
        reply.lines.append(f"{_WORDS[test.status]:<13} {test.name}")
        reply.lines += [f"{'':<13} ↳ {test.message}"] * bool(test.message)
    reply.lines.append("It type-checks and passes." if checked.passed else "It does not pass.")
    reply.status = 0 if checked.passed else 1
    reply.next = f"npm test --prefix {reply.fields['folder']}" if checked.passed else "surveyor verify"
