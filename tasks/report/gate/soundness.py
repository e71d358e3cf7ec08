"""Whether a run may speak for the project at all. No waiver reaches these checks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ....core.config import Config
from ....core.evidence import Exhibit
from ....core.gate import Check, Subject
from ....core.governance.audit import Trail, Trails
from ....core.history import History
from ....core.words import counted, some_of
from ....core.workspace import Workspace
from ....sensors.support.settings import origin
from ...engine.footing import changed_since
from .recount import Recount

_RUNNING = ("verify", "run", "heal")
_CLOCKS_DIFFER = timedelta(minutes=10)


def _against(name: Subject, message: str, command: str = "surveyor run", ids: Sequence[str] = ()) -> Check:
    return Check(name=name, held=False, message=message, command=command, ids=list(ids))


@dataclass(frozen=True)
class Soundness:
    workspace: Workspace
    config: Config
    recount: Recount
    history: History
    index: list[Exhibit]
    now: datetime

    def checks(self) -> list[Check]:
        aspects: dict[Subject, tuple[Iterator[Check], str]] = {
            "records": (self._records(), "The run's record is as it was written, and its verdicts follow from it."),
            "complete": (self._complete(), "The run covered everything."),
            "fresh": (self._fresh(), "The run is recent, and nothing that it rested on has changed."),
            "evidence": (self._evidence(), self._about_evidence),
        }
        return [
            check
            for name, (objections, otherwise) in aspects.items()
            for check in list(objections) or [Check(name=name, held=True, message=otherwise)]
        ]

    def _records(self) -> Iterator[Check]:
        run = self.recount.run
        yield from (_against("records", damage, "git status") for damage in self.history.damaged)
        if not (run.seal and run.footing):
            yield _against("records", f"The record of run {run.id} has no seal, so an edit would not show.")
        elif (snapshot := self.history.of(run.id)) and snapshot.run_seal != run.seal:
            message = f".surveyor/runs/{run.id}/run.json is not the record that was reported."
            yield _against("records", message, "git status")
        if ids := self.recount.unfounded:
            message = (
                f"In .surveyor/runs/{run.id}/run.json, the verdict on {some_of(ids)} does not follow from its steps."
            )
            yield _against("records", message, ids=ids)

    def _complete(self) -> Iterator[Check]:
        if only := self.recount.run.only:
            yield _against("complete", f"The run was partial: it covered only {some_of(only)}.")
        elif ids := self.recount.absent:
            yield _against("complete", f"The run has no verdict on {some_of(ids)}.", "surveyor verify", ids)

    def _fresh(self) -> Iterator[Check]:
        run, hours = self.recount.run, self.config.gate.max_age_hours
        if self.now - run.started > timedelta(hours=hours):
            yield _against("fresh", f"The run is stale: it is more than {hours:g} hours old.")
        if run.started - self.now > _CLOCKS_DIFFER:
            yield _against("fresh", "The run is dated in the future, so its age is not known.")
        if ids := self.recount.changed:
            message = f"The run is stale: the wording or the test of {some_of(ids)} has changed."
            yield _against("fresh", message, "surveyor verify", ids)
        if run.footing and (changed := changed_since(run.footing, self.workspace, self.config)):
            yield _against("fresh", f"The run is stale: there is a change in {some_of(changed)}.")
        later = [one.id for one in self.history.snapshots if one.id > run.id and one.environment == run.environment]
        if later:
            yield _against("fresh", f"Run {later[-1]} came later, and is not the one that was judged.")
        elif trail := self._later_attempt():
            message = f"A later `{trail.told('intent')['action']}` has left no result. Its audit is {trail.id}."
            yield _against("fresh", message)

    def _later_attempt(self) -> Trail | None:
        """Otherwise a job whose run crashed would be let through by yesterday's."""
        trails, runs, target = Trails(self.workspace), self.workspace.run_ids(), self.config.target.address
        for trail in (trails.read(name) for name in trails.ids if name > self.recount.run.id):
            began = any(event.event == "execution" for event in trail.events)
            is_here = began and (not target or origin(target) in trail.told("plan")["reads"])
            if is_here and trail.told("intent").get("action") in _RUNNING:
                ended = re.sub(r"[-:.]", "", trail.events[-1].time[:23])  # Spelt as an id begins.
                if not any(trail.id < name < f"{ended}~" for name in runs):
                    return trail
        return None

    def _evidence(self) -> Iterator[Check]:
        required = ("missing", "expired") if self.config.gate.require_evidence else ()
        for states, said in ((("altered",), "not as the run left it"), (required, "missing")):
            if found := [one for one in self.index if one.state in states]:
                files, ids = [*dict.fromkeys(e.path for e in found)], [*dict.fromkeys(e.requirement for e in found)]
                message = f"Evidence is {said}: {counted(len(files), 'file')}, such as {files[0]}."
                yield _against("evidence", message, "surveyor evidence --check", ids)

    @property
    def _about_evidence(self) -> str:
        kept = {one.path: one.state for one in self.index if one.state != "not kept"}
        present = sum(state == "present" for state in kept.values())
        return f"Of {counted(len(kept), 'file')} of evidence, {present} are here and as the run left them."
