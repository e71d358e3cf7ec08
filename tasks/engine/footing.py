"""What a run rests on, and what of that has changed since."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from ...core.assets import Assets
from ...core.config import CONFIG_FILE, Config
from ...core.errors import RefusedError
from ...core.record import digest
from ...core.results import Footing
from ...core.usecases import USE_CASES_FILE, load_declarations
from ...core.workspace import Workspace
from ...sensors import git

MAX_UNTRACKED = 500
_NEVER_COUNTED = (".surveyor/", "*.env", ".env.*")
"""Running changes the records of any project. And the hash of a short file of secrets could be guessed."""
_JUDGED_BY_CONTENT = ("e2e", "e2e-ts", CONFIG_FILE)
"""A test has its own hash, and a new waiver must not make a run stale."""


class _Checkout:
    """The files that count, by their paths from the top. They go by content, so no squash or shallow clone matters."""

    def __init__(self, top: Path, workspace: Workspace, config: Config) -> None:
        project = workspace.project.resolve().relative_to(top.resolve())
        self._own = tuple(f"{(project / name).as_posix()}/" for name in _JUDGED_BY_CONTENT)
        self._passed_over = GitIgnoreSpec.from_lines([*config.gate.unrelated, *_NEVER_COUNTED])
        self.tracked = {path: found for path, found in git.contents(top).items() if self.counts(path)}

    def counts(self, path: str) -> bool:
        return not (f"{path}/".startswith(self._own) or self._passed_over.match_file(path))

    def digest(self, without: Collection[str] = ()) -> str:
        return digest(ascii(sorted(one for one in self.tracked.items() if one[0] not in without)))


def footing_of(workspace: Workspace, config: Config) -> Footing:
    footing = Footing(inputs=_inputs(workspace, config))
    with suppress(RefusedError):  # The run is still of use. It is the gate that refuses.
        if top := git.top(workspace.project):
            checkout = _Checkout(top, workspace, config)
            new = [path for path in git.untracked(top) if path.isprintable() and checkout.counts(path)]
            footing.commit, footing.checkout = git.head(top), checkout.digest()
            footing.untracked = git.ids_of(top, new[:MAX_UNTRACKED])
    return footing


def changed_since(footing: Footing, workspace: Workspace, config: Config) -> list[str]:
    """Inputs by their names, and files of the checkout by their paths."""
    inputs = _inputs(workspace, config)
    changed = [name for name in inputs | footing.inputs if footing.inputs.get(name) != inputs.get(name)]
    if not (top := git.top(workspace.project)):
        return changed + ["the checkout"] * bool(footing.checkout)
    checkout = _Checkout(top, workspace, config)
    if checkout.digest(without=footing.untracked) != footing.checkout:
        named = git.changed_since(top, footing.commit) if footing.commit else []
        changed += [path for path in named if path.isprintable() and checkout.counts(path)] or ["the checkout"]
    # One that is still untracked may be a log, and grow. One that is gone may be code that nobody committed.
    now = {path: was for path, was in footing.untracked.items() if os.path.lexists(top / path)} | checkout.tracked
    return changed + [path for path, was in footing.untracked.items() if checkout.counts(path) and now.get(path) != was]


def _inputs(workspace: Workspace, config: Config) -> dict[str, str]:
    assets = (workspace.load(Assets) or Assets()).assets
    parts = {
        "the target": [config.target],
        "the actors": [part for name, actor in sorted(config.actors.items()) for part in (name, actor)],
        f".surveyor/{Assets.file}": assets,
        USE_CASES_FILE: [load_declarations(workspace.project)],
    }
    if config.components:
        parts["the components"] = [part for name, its in config.components.items() for part in (name, its)]
    # Without what has its usual value, so that a release with a further setting makes no run stale.
    return {
        name: digest(*(one if isinstance(one, str) else one.model_dump_json(exclude_defaults=True) for one in its))
        for name, its in parts.items()
    }
