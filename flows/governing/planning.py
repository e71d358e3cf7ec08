"""From an intent to its plan. This only reads."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.config import CONFIG_FILE, Config, load_config
from ...core.errors import InputError, RefusedError
from ...core.governance.actions import Action, Intent, action_of
from ...core.governance.plans import Plan, canonical_digest
from ...core.governance.policy import LEVELS, POLICY_FILE, Caller, Level, Policy
from ...core.lessons import LEARNED_FILE, Lessons
from ...core.model import is_loopback
from ...core.parcels import BY_PRODUCTS
from ...core.words import some_of
from ...core.workspace import Workspace
from ...sensors.support.settings import Settings, origin
from ...tasks.review import current_review, requirement_files
from .masking import masked, secrets_of

if TYPE_CHECKING:
    from ...tasks.propose.offering import Vouching

_SUITE = ("usecases.yaml", "e2e", "e2e-ts", ".surveyor/charters")
_ONLY_BROWSING = ("explore", "charter run")
_ON_PAGES = (
    *_ONLY_BROWSING,
    "heal",
    "regression",
    "typescript",
    "plan",
    "apply",
    "clean",
    "login",
    "assess run",
    "continuous record",
)


def make_plan(workspace: Workspace, intent: Intent, policy: Policy, caller: Caller) -> Plan:
    project, action = workspace.project, action_of(intent)
    for name in intent.texts(*action.paths, *action.exports) if not policy.is_own_approval(caller) else ():
        inside(project, name)
    action = action_of(intent, _facts(project, intent))
    config = _config(project, intent, action)
    if config and action.live and intent.action in _ON_PAGES:
        config.require_pages(intent.action)
    settings = Settings.of(config.model_dump()) if config and action.live else None
    model = [origin(config.model.url)] if config and config.model and action.asks_model else []
    reached = [settings, *of_components(config, settings)] if config and settings else []
    reads = sorted({*(place for one in reached for place in one.readable), *model})
    levels: set[Level] = {*action.levels}
    if not all(map(is_loopback, reads)):
        levels.add("external-network")
    resets = [f"It first runs target.reset: {settings.reset}"] if settings and settings.reset and action.resets else []
    runs_the_suite = (action.resets or intent.action == "share") and intent.action not in _ONLY_BROWSING
    runs = [*_commands(config)] if config and runs_the_suite else []
    if resets:
        levels.add("destructive")
    shows, files = _for_the_approver(workspace, intent)
    rests_on = {name: _content(project / name) for name in (*_inputs(project, config, action, intent), *files)}
    by_tests = policy.tests_may_change(caller) if "execute-tests" in levels else []
    environment = config.environment if config else None
    return Plan(
        intent=masked(intent, secrets_of(project, policy, caller)).model_copy(update={"environment": environment}),
        levels=[level for level in LEVELS if level in levels],
        personal=action.personal,
        reads=reads,
        writes=sorted({place for one in reached for place in one.writable}) if "execute-tests" in levels else [],
        may_change=[*by_tests, *_exports(project, intent, action), *action.scope],
        rests_on=rests_on | {"the arguments": canonical_digest(intent.arguments)},
        shows=[*resets, *runs, *shows],
        opaque=action.opaque or bool(runs),
    )


def of_components(config: Config, settings: Settings) -> Iterator[Settings]:
    for name, part in config.parts.items():
        yield settings.of_component(name)
        yield from [settings.of_component(name, part.api.url)] if part.api else ()


def _commands(config: Config) -> Iterator[str]:
    """No bounds hold a program, so an approver must see each."""
    for name, part in config.parts.items():
        lines = [f"It runs, for {name}: {shlex.join(words)}" for words in part.commands]
        lines += [f"It gives the program of {name} the arguments that the requirements name"] * bool(lines)
        lines += [f"It types random keys into {name}"] * bool(part.terminal and part.terminal.random_keys)
        lines += [f"It runs the sensor {sensor} on {name}" for sensor in part.sensors]
        yield from ("".join(one if one.isprintable() else ascii(one)[1:-1] for one in line) for line in lines)


def inside(project: Path, name: str) -> Path:
    """The path with every link followed."""
    with suppress(OSError, ValueError, RuntimeError):
        if (path := (project / name).resolve()).is_relative_to(project.resolve()):
            return path
    raise RefusedError("outside_workspace", f"{name[:200]} leads outside this project.", then="surveyor status")


def _facts(project: Path, intent: Intent) -> set[str]:
    if intent.action != "heal" or not (paths := [project / name for name in intent.texts("paths")]):
        return set()
    from ...tasks.heal.proposal import load_proposal

    if paths[0].suffix in (".yaml", ".yml") and load_proposal(paths[0].resolve(), project).run:
        return set()
    return {"own_tests", *["mends_own_tests"] * ("apply" in intent.arguments)}


def _config(project: Path, intent: Intent, action: Action) -> Config | None:
    if action.standalone:
        return None
    return load_config(project, intent.environment).at(next(iter(intent.texts("url")), None))


def _for_the_approver(workspace: Workspace, intent: Intent) -> tuple[list[str], list[str]]:
    """What an action's arguments only name: its lines, and the files that they come from."""
    if intent.action == "vouch":
        vouching = vouching_for(workspace, *intent.texts("requirement"))
        return vouching.lines, list(vouching.files)
    if intent.action == "apply":
        from ...core.acts import load_act, plan_file

        (name,) = intent.texts("plan")
        return load_act(workspace, name).described, [os.path.relpath(plan_file(workspace, name), workspace.project)]
    if intent.action == "lessons promote" and "undo" not in intent.arguments:
        return told_of_promotion(workspace, *intent.texts("name")), [f".surveyor/{Lessons.file}", LEARNED_FILE]
    return [], []


def told_of_promotion(workspace: Workspace, name: str) -> list[str]:
    from ...tasks.learn.inbox import Inbox

    (inbox := Inbox.of(workspace)).promoted(name)
    lesson = inbox.named(name)
    about = [f"It was raised for {some_of(lesson.requirements)}, and holds for all."] * bool(lesson.requirements)
    return [f"From now on: {lesson.teaches}.", *about]


def vouching_for(workspace: Workspace, name: str) -> "Vouching":
    from ...tasks.propose.offering import Vouching

    return Vouching.of(workspace, current_review(workspace, load_config(workspace.project)).named(name))


def _inputs(project: Path, config: Config | None, action: Action, intent: Intent) -> Iterator[str]:
    yield from (CONFIG_FILE, POLICY_FILE, *intent.texts(*action.paths))
    with suppress(InputError):  # Not every action needs requirements, and one that does will say so.
        files = requirement_files(config.requirements, project) if config else []
        yield from (os.path.relpath(file, project) for file in files)
    if "execute-tests" in action.levels:
        named = (part.api.contract for part in (config.parts.values() if config else ()) if part.api)
        yield from (name for name in named if name and "://" not in name)
        yield from _SUITE
        records = (file for file in project.glob(".surveyor/*.*") if file.suffix in (".json", ".yaml"))
        yield from (file.relative_to(project).as_posix() for file in records)


def _exports(project: Path, intent: Intent, action: Action) -> Iterator[str]:
    for name in intent.texts(*action.exports):
        path = Path(os.path.realpath((project / name).parent), Path(name).name)
        if path.is_relative_to(project):
            yield "/" + re.sub(r"([\\*?\[ ])", r"\\\1", path.relative_to(project).as_posix())


def _content(path: Path) -> str:
    hashed = hashlib.sha256()
    for file in _files(path):
        hashed.update(os.fsencode(file.relative_to(path)) + b"\0")
        with suppress(OSError), file.open("rb") as opened:
            hashed.update(hashlib.file_digest(opened, "sha256").digest())
    return hashed.hexdigest()[:32]


def _files(path: Path) -> Iterator[Path]:
    if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises at a name that is too long.
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if name not in BY_PRODUCTS)
        yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names)))
