"""Recording what each test reaches.

Each test gets a browser of its own and, under a coverage tool, an application of its own. So what the application does
at its start, or only the first time that it is asked, counts for every test that needs it.
"""

import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from ...core.assets import Assets, VerificationAsset
from ...core.config import Config
from ...core.errors import RefusedError, SurveyorError
from ...core.impact import Coverage, Reach, spans_of
from ...core.record import Progress
from ...core.results import Outcome
from ...core.scenarios import Scenarios
from ...core.team import CoverageConfig
from ...core.words import some_of
from ...sensors import deployment
from ...sensors.reach import Hits, Served, read_lcov, served_in
from ...sensors.support.steps import Job
from ..engine.suite import content_of, run_jobs
from .checkout import Checkout
from .lines import is_template, shown_in, signs_of


def record_coverage(checkout: Checkout, config: Config, progress: Progress) -> tuple[Coverage, dict[str, str]]:
    """Also gives why each test that is left out is: one that stopped early has not shown all that it reaches."""
    workspace, head = checkout.workspace, checkout.now.base("HEAD")
    files = checkout.application_in(head)
    if edited := checkout.uncommitted():
        message = f"Coverage is recorded for a commit, and {some_of(edited)} would not be as committed."
        raise RefusedError("dirty_checkout", message, then="git status")
    # No record can hold a name that the locale cannot spell. A change to such a file selects every test.
    files = {path: found for path, found in files.items() if path.isprintable()}
    derived = {one.requirement for one in workspace.require(Scenarios).scenarios if one.origin == "variant"}
    assets = [
        a for a in workspace.require(Assets).assets if a.state in ("proved", "red") and a.requirement not in derived
    ]
    signs = {path: signs_of(checkout.now.text(path) or "") for path in filter(is_template, files)}
    coverage = Coverage(commit=head.commit, checkout=checkout.digest_of(head))
    measured: dict[str, set[int]] = {}
    ran: dict[str, dict[str, set[int]]] = {}
    left_out = {}
    for number, asset in enumerate(assets, 1):
        outcome, served, hits = _observe(checkout, config, asset)
        progress(f"{asset.requirement} {outcome.status} ({number} of {len(assets)})")
        if outcome.sensor:  # What a command or a direct request reaches is not seen, so every change selects it.
            continue
        if outcome.status not in ("passed", "red"):
            left_out[asset.requirement] = outcome.where
            continue
        for path in hits.keys() & files.keys():
            measured.setdefault(path, set()).update(hits[path])
        ran[asset.requirement] = {path: {line for line, hit in its.items() if hit} for path, its in hits.items()}
        pages = [" ".join(page.split()) for page in served.pages]
        coverage.tests[asset.requirement] = Reach(
            content=content_of(workspace.project, asset.lineage.files),
            shown={path: spans_of(lines) for path, its in signs.items() if (lines := shown_in(pages, its))},
            saw_all=served.is_whole,
            requests=sorted(served.requests),
        )
    for path, watched in sorted(measured.items()):
        always = watched.intersection(*(its.get(path, ()) for its in ran.values()))
        coverage.measured[path] = spans_of(watched)
        coverage.always |= {path: spans_of(always)} if always else {}
        for name, its in ran.items():
            if own := its.get(path, set()) - always:
                coverage.tests[name].ran[path] = spans_of(own)
    return coverage, left_out


def _observe(checkout: Checkout, config: Config, asset: VerificationAsset) -> tuple[Outcome, Served, Hits]:
    project, tool = checkout.workspace.project, config.team.continuous.coverage
    if tool:
        config = config.model_copy(update={"target": config.target.model_copy(update={"start": tool.start})})
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        with deployment.application(config) as started:
            if tool and not started:
                message = f"Something answers at {config.target.url}, and is not under the coverage tool. Stop it."
                raise RefusedError("already_running", message, then="surveyor continuous record")
            (outcome,) = run_jobs(project, config, {asset.test: [Job(evidence=scratch)]})
        hits = _report(checkout, tool, Path(scratch, "lcov"), config.target.command_timeout) if tool else {}
        return outcome, served_in(outcome.traces), hits


def _report(checkout: Checkout, tool: CoverageConfig, file: Path, seconds: float) -> Hits:
    project, environment = checkout.workspace.project, os.environ | {"SURVEYOR_LCOV": str(file)}
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            tool.report, shell=True, cwd=project, env=environment, timeout=seconds,
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )  # fmt: skip
        if done.returncode == 0 and file.is_file():
            return read_lcov(file, project, checkout.now.top)
    message = "team.continuous.coverage.report failed, took too long, or wrote nothing to $SURVEYOR_LCOV."
    raise SurveyorError("command_failed", message, then=tool.report)
