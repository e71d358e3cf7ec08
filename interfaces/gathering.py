"""Reading the records that pictures are drawn from. One that cannot be read is named, and spoils only its own."""

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.config import Config
from ..core.errors import InputError, RefusedError
from ..core.history import History
from ..core.knowledge import Knowledge
from ..core.matrix import Row
from ..core.requirements import Review
from ..core.results import Run, Verdict
from ..core.risk import risk_of
from ..core.scenarios import Scenarios
from ..core.workspace import Workspace
from ..reports.diagrams import Item, Part, Records
from ..reports.diagrams.lettering import listed
from ..reports.diagrams.records import NO_AREA
from ..tasks.review import current_review
from ..tasks.trace import trace
from .gating import current_gate

_NONE_WRITTEN = ("requirements_missing", "no_requirements")


@dataclass(frozen=True)
class _InEnvironment(Workspace):
    """What held on one deployment says nothing of another."""

    environment: str

    def runs(self) -> Iterator[Run]:
        return (run for run in super().runs() if run.environment == self.environment)


def gather(
    workspace: Workspace, config: Config, parts: Collection[Part], only: Collection[str] = (), area: str | None = None
) -> tuple[Records, list[RefusedError]]:
    records = Records(url=config.target.title, roles={name: actor.role for name, actor in config.actors.items()})
    records.scope = listed([*only, *filter(None, [area])], 3)
    troubles: list[RefusedError] = []

    @contextmanager
    def reading(part: Part) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            records.damaged[part] = error.message
            troubles.append(error)
        except InputError as error:
            if error.code not in _NONE_WRITTEN or records.scope:
                raise

    if "requirements" in parts:
        with reading("requirements"):
            _read_requirements(records, _InEnvironment(workspace.project, config.environment), config, only, area)
    if "app" in parts:
        with reading("app"):
            records.app = workspace.load(AppMap)
    if "knowledge" in parts:
        with reading("knowledge"):
            records.knowledge = workspace.load(Knowledge)
    if "gate" in parts and not records.scope:
        with reading("gate"):
            records.gate = current_gate(workspace, config)
    if "history" in parts:
        whole = History.read(workspace)
        here = [one for one in whole.snapshots if one.environment == config.environment]
        records.history = History(here, whole.damaged)
    return records, troubles


def _read_requirements(
    records: Records, workspace: Workspace, config: Config, only: Collection[str], area: str | None
) -> None:
    review = current_review(workspace, config)
    chosen = _chosen(review, only, area)
    matrix = trace(workspace, review, config.roles)
    stored = (workspace.load(Scenarios) or Scenarios(scenarios=[])).scenarios
    scenarios = {(one.requirement, one.text): one for one in stored if one.origin == "requirement"}
    assets = {one.requirement: one for one in (workspace.load(Assets) or Assets()).assets}
    verdicts = _standing_verdicts(workspace, matrix.requirements)
    for requirement, row in zip(review.requirements, matrix.requirements, strict=True):
        if row.id in chosen:
            scenario = scenarios.get((row.id, row.text))
            asset = assets.get(row.id) if any(not link.stale for link in row.of("test")) else None
            records.items.append(Item(row, risk_of(requirement, scenario), scenario, asset, verdicts.get(row.id)))
    records.orphans, records.run = matrix.orphans, workspace.latest_run()


def _standing_verdicts(workspace: Workspace, rows: list[Row]) -> dict[str, Verdict]:
    source = {row.id: link.name for row in rows for link in row.of("result") if not link.stale}
    runs = filter(None, (workspace.load(Run, name) for name in set(source.values())))
    return {one.id: one for run in runs for one in run.requirements if source.get(one.id) == run.id}


def _chosen(review: Review, only: Collection[str], area: str | None) -> set[str]:
    chosen = {review.named(name).id for name in only}
    if area is None:
        return chosen or {one.id for one in review.requirements}
    areas = {one.id: one.area or NO_AREA for one in review.requirements}
    if not (within := {name for name, its in areas.items() if its.casefold() == area.casefold()}):
        close = difflib.get_close_matches(area, areas.values(), n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The areas are {listed(areas.values(), 8)}."
        raise InputError("unknown_area", f"No requirement is in the area {area[:80]}. {hint}", then="surveyor trace")
    return chosen | within
