"""Tests are tried in a copy of the suite. The project gets only the result, so an interruption leaves it as it was."""

import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from ...core.appmap import AppMap
from ...core.assets import VerificationAsset
from ...core.config import Config
from ...core.files import write_text
from ...core.moves import Target, targets_in
from ...core.record import Progress
from ...core.results import Outcome
from ...core.scenarios import Scenario
from ...core.sightings import Sighting, Sightings, Watch
from ...core.workspace import Workspace
from ...sensors.support.steps import Job
from .locators import targets_written_in
from .proof import Conclusion, OnceItPasses, PlannedProof, Proving
from .sharing import keeps_to_its_own, longest_first
from .steps import WrittenProof
from .suite import SUITE, run_jobs


def watch_over(root: Path, workspace: Workspace, app: AppMap, *, sighting: bool = False) -> Watch:
    """For the suite in `root`, whose page objects may hold locators of a person's own."""
    targets: list[Target] = [*targets_written_in(root), *(target for _, target in targets_in(app))]
    return Watch(targets=targets, known=workspace.load(Sightings) or Sightings(), sighting=sighting)


@dataclass
class Trial:
    root: Path
    workspace: Workspace
    config: Config
    app: AppMap
    progress: Progress
    headed: bool
    _sightings: list[Sighting] = field(default_factory=list)
    _proved_anew: bool = False

    def run(self, jobs: Mapping[str, list[Job]], sociable: Sequence[str] = ()) -> Iterator[Outcome]:
        watch, project = watch_over(self.root, self.workspace, self.app, sighting=True), self.workspace.project
        for outcome in run_jobs(
            self.root, self.config, jobs, headed=self.headed, project=project, watch=watch, sociable=sociable
        ):
            self._sightings += outcome.sightings
            yield outcome

    def prove(
        self,
        scenarios: Mapping[str, Scenario],
        contents: Mapping[str, str],
        before: Collection[VerificationAsset] = (),
        edited: Collection[str] = (),
    ) -> dict[str, Conclusion]:
        """Try the tests, by node id, that have no proof for their present content. Each proof is saved when had."""
        proved = {asset.lineage.content: asset for asset in before if asset.state == "proved"}
        known = {node: found for node in scenarios if (found := self._earlier(contents[node], proved))}
        red = {asset.lineage.content for asset in before if asset.state == "red"}
        proofs = {n: _proof_of(s, was_red=contents[n] in red) for n, s in scenarios.items() if n not in known}
        following = {node: proof.next_jobs([]) for node, proof in proofs.items()}
        sociable = longest_first(
            {n: s for n, s in scenarios.items() if n not in edited and keeps_to_its_own(s, self.app)}
        )
        while jobs := {node: its for node, its in following.items() if its}:
            outcomes: dict[str, list[Outcome]] = {node: [] for node in jobs}
            # A single job is for a test that is likely red, and that would only be settled alone.
            for outcome in self.run(jobs, [node for node in sociable if jobs.get(node, [])[1:]]):
                node = outcome.test
                outcomes[node].append(outcome)
                if len(outcomes[node]) == len(jobs[node]):
                    following[node] = proofs[node].next_jobs(sorted(outcomes[node], key=lambda one: one.job))
                if conclusion := proofs[node].conclusion:
                    known[node] = conclusion
                    if conclusion.state == "proved":
                        self._proved_anew = True
                        write_text(self._saved_sightings, self.sightings().model_dump_json())
                        write_text(self._saved(contents[node]), conclusion.model_dump_json())
                    name = scenarios[node].requirement
                    self.progress(f"{name} {conclusion.state} ({len(known)} of {len(scenarios)})")
        return known

    def sightings(self) -> Sightings:
        """Those on record, those saved with proofs that spare their tests a run, and those of this trial."""
        watch = watch_over(self.root, self.workspace, self.app)
        known = watch.known
        with suppress(OSError, ValidationError):
            saved = Sightings.model_validate_json(self._saved_sightings.read_bytes())
            known = known.with_(saved.sightings, watch.targets, renew=False)
        return known.with_(self._sightings, watch.targets, renew=self._proved_anew)

    def _saved(self, content: str) -> Path:
        return self.workspace.cache / "proofs" / f"{content}.json"

    @property
    def _saved_sightings(self) -> Path:
        return self.workspace.cache / Sightings.file

    def _earlier(self, content: str, proved: Mapping[str, VerificationAsset]) -> Conclusion | None:
        if content in proved:
            return Conclusion(state="proved", proofs=proved[content].proofs)
        with suppress(OSError, ValidationError):
            return Conclusion.model_validate_json(self._saved(content).read_bytes())
        return None


def _proof_of(scenario: Scenario, *, was_red: bool) -> Proving:
    proof = WrittenProof(scenario) if scenario.written else PlannedProof(scenario)
    return OnceItPasses(proof) if was_red else proof


@contextmanager
def trying(workspace: Workspace, config: Config, app: AppMap, progress: Progress, *, headed: bool) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        if (suite := workspace.project / SUITE).is_dir():
            left_out = shutil.ignore_patterns("__pycache__", "node_modules", ".*")
            shutil.copytree(suite, Path(scratch, SUITE), ignore=left_out)
        yield Trial(Path(scratch), workspace, config, app, progress, headed)
