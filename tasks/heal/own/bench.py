"""A copy of the suite, on which repairs are laid and tried."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ....core.appmap import AppMap
from ....core.assets import VerificationAsset
from ....core.files import write_text
from ....core.generated import GeneratedFiles
from ....core.moves import Target
from ....core.repairs import Repair
from ....core.results import Outcome, Verdict
from ....core.scenarios import Scenario
from ....sensors.support.steps import Job
from ...engine.proof import Conclusion
from ...engine.suite import content_of
from ...engine.trial import Trial
from ..edits import applied
from .parts import Part, parts_for, patched

Draft = Mapping[str, Repair]
"""Repairs by what they change: a part's name, or the path of a file that a person has edited."""


@dataclass(frozen=True)
class Means:
    """What healing needs of other stages."""

    relearn: Callable[[AppMap, set[str], float], AppMap]
    """Explores these entities and the way in again, within so many seconds."""
    page_files: Callable[[AppMap], dict[str, str]]
    locator: Callable[[Target, str], str]
    """The source of a locator, from that of what it is sought in."""


@dataclass(frozen=True)
class Case:
    """One test, and how it went in the run that is being answered."""

    verdict: Verdict
    outcome: Outcome
    asset: VerificationAsset
    scenario: Scenario

    @property
    def test(self) -> str:
        return self.asset.test

    def parts(self, app: AppMap) -> list[Part]:
        return parts_for((call for step in self.scenario.steps for call in step.calls), app)

    def leans_on(self, draft: Draft, app: AppMap) -> list[str]:
        used = {*(part.name for part in self.parts(app)), *self.asset.lineage.files}
        return [key for key in draft if key in used]


class Bench:
    def __init__(self, trial: Trial, means: Means, cases: list[Case]) -> None:
        self.trial, self.means, self.cases = trial, means, cases
        self.app = trial.app
        """The map as it is on record."""
        self.generated = GeneratedFiles(trial.workspace)
        self._laid: set[str] = set()
        self._tried = {(case.test, self.content(case)): case.outcome for case in cases}

    @cached_property
    def _rendered(self) -> dict[str, str]:
        return self.means.page_files(self.app)

    def map_with(self, draft: Draft) -> AppMap:
        return patched(self.app, {place: way for repair in draft.values() for place, way in repair.ways.items()})

    def files(self, draft: Draft) -> dict[str, str]:
        """Those that the repairs change, as they would be. The map's changes pass by a file that a person edited."""
        rendered = self.means.page_files(self.map_with(draft)).items()
        files = {path: text for path, text in rendered if text != self._rendered[path]}
        files = {path: text for path, text in files.items() if not self.generated.edited(path)}
        edits = [edit for repair in draft.values() for edit in repair.edits]
        for path in {edit.path for edit in edits}:
            files[path] = applied(self.text(path), (edit for edit in edits if edit.path == path))
        return files

    def text(self, path: str) -> str:
        """As it is in the project, with its own line ends."""
        file = self.trial.workspace.project / path
        return file.read_bytes().decode(errors="surrogateescape") if file.is_file() else ""

    def edited_page(self, part: Part) -> str:
        """The part's page object, if a person has edited it."""
        others = [one for one in self.app.entities if one.name != part.entity]
        without = self.means.page_files(
            self.app.model_copy(update={"entities": others} if part.entity else {"sign_in": None})
        )
        own = (path for path in self._rendered if path.endswith(".py") and path not in without)
        return next(filter(self.generated.edited, own), "")

    def lay(self, draft: Draft) -> None:
        files = self.files(draft)
        for path, text in ({path: self.text(path) for path in self._laid} | files).items():
            write_text(self.trial.root / path, text)
        self._laid, self.trial.app = set(files), self.map_with(draft)

    def content(self, case: Case) -> str:
        """Of the test's files as they are laid."""
        return content_of(self.trial.root, case.asset.lineage.files)

    def is_touched(self, case: Case) -> bool:
        return not self._laid.isdisjoint(case.asset.lineage.files)

    def attempt(self, draft: Draft, *cases: Case) -> list[Outcome]:
        """How each test goes with these repairs. What has been tried is not tried again."""
        self.lay(draft)
        keys = {case.test: (case.test, self.content(case)) for case in cases}
        for outcome in self.trial.run({test: [Job()] for test, key in keys.items() if key not in self._tried}):
            self._tried[keys[outcome.test]] = outcome
        return [self._tried[key] for key in keys.values()]

    def prove(self, draft: Draft, cases: Iterable[Case]) -> dict[str, Conclusion]:
        self.lay(draft)
        by_test = {case.test: case for case in cases}
        contents = {test: self.content(case) for test, case in by_test.items()}
        edited = [test for test, case in by_test.items() if case.asset.lineage.edited]
        return self.trial.prove({test: case.scenario for test, case in by_test.items()}, contents, edited=edited)
