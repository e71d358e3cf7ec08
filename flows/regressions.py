"""Looking a finding up, and putting its regression test into the project. Neither needs Prefect."""

from dataclasses import dataclass

from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.errors import InputError, RefusedError
from ..core.files import write_text
from ..core.findings import Finding, Findings
from ..core.generated import GeneratedFiles
from ..core.readings import Reading
from ..core.results import Outcome
from ..core.workspace import Workspace
from ..sensors.support.steps import Job
from ..tasks.automate.page_objects import SIGN_IN, locator, page_files
from ..tasks.automate.scaffold import require_fixtures, scaffold
from ..tasks.automate.source import templates
from ..tasks.engine.suite import SUITE, run_jobs
from ..tasks.explore.hunting import RegressionTest
from .mission import LOG, Mission


@dataclass(frozen=True)
class Failure:
    """A use case, an invariant or an access variant, as it last failed."""

    id: str
    tests: list[str]
    seed: int


def look_up(workspace: Workspace, name: str) -> Finding | Failure:
    if manifest := (workspace.load(Findings) or Findings()).manifest(name):
        found = [manifest.finding]
    else:
        found = [one for one in (workspace.load(AppMap) or AppMap()).findings if one.id.lower() == name.lower()]
    if found and found[0].trail:
        return found[0]
    tested = {asset.test for asset in (workspace.load(Assets) or Assets()).assets}
    for run in workspace.runs():
        for verdict in (one for verdicts in run.further.values() for one in verdicts):
            if verdict.id == name and verdict.determination == "failed" and tested.intersection(verdict.tests):
                return Failure(verdict.id, verdict.tests, run.seed)
    message = f"No finding that can be played again has the id {name}."
    raise InputError("unknown_finding", message, then="surveyor findings", id=name)


def fault_named(workspace: Workspace, name: str) -> Reading | None:
    """The latest observation of a fault that a sensor came upon."""
    faults = (one for run in workspace.runs() for one in run.faults) if name.upper().startswith("S-") else ()
    return next((one for one in faults if one.fault and one.fault.id.lower() == name.lower()), None)


def regression_test(workspace: Workspace, name: str) -> RegressionTest:
    if isinstance(found := look_up(workspace, name), Failure):
        message = f"{name} was found by a test, which is its regression test: {found.tests[0]}."
        raise InputError("unknown_finding", message, then=f"surveyor replay {name}", id=name)
    return RegressionTest(found, templates(), locator)


def write_and_run(mission: Mission, test: RegressionTest) -> Outcome:
    """It adds the files that are missing and replaces none, so no proof of another test is spoilt."""
    workspace, generated = mission.workspace, GeneratedFiles(mission.workspace)
    require_fixtures(generated)
    if generated.read(test.path) not in (None, test.source):
        message = f"{test.path} is there already, and differs. Delete it to have it written anew."
        raise RefusedError("file_in_use", message, then=f"surveyor regression {test.finding.id}", path=test.path)
    pages = page_files(workspace.require(AppMap))
    suite = scaffold() | {path: pages[path] for path in (f"{SUITE}/pages/__init__.py", SIGN_IN) if path in pages}
    generated.sync({path: text for path, text in suite.items() if generated.read(path) is None}, lambda _: False)
    for path, text in (test.companions | {test.path: test.source}).items():
        if (there := generated.read(path)) is None:
            write_text(workspace.project / path, text)
        elif there != text:
            LOG.warning("%s differs from Surveyor's, and was left as it is. Delete it to have it written anew.", path)
    (outcome,) = run_jobs(workspace.project, mission.config, {test.node: [Job()]}, headed=mission.headed)
    return outcome
