"""The loop's steps. Each is an ordinary action, and enters the one pipeline with the mode as its approval."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from ...core.assets import Assets
from ...core.config import CONFIG_FILE
from ...core.errors import RefusedError
from ...core.governance.actions import Intent
from ...core.governance.policy import MODES, Caller
from ...core.ideas import Ideas
from ...core.impact import Impact, Loop, Step, StepName
from ...core.record import Source, digest
from ...core.requirements import Requirement, Review
from ...core.results import Report, Run
from ...core.scenarios import Scenarios
from ...core.usecases import load_declarations
from ...core.words import counted, some_of
from ...tasks.engine.checks import checks_of, verdict_on
from ...tasks.impact import impact_of
from ...tasks.review import current_review
from ...tasks.review.reader import read_requirements
from ...tasks.run.scenes import Scenes
from ...tasks.trace import seed_ideas
from ..governing import governed, policy_in_force
from ..governing.planning import make_plan
from .offering import offer_tests, proposed_files
from .terms import Terms

Call = Callable[..., Run]
"""Runs `verify` or `run`, given its name, the project and its options."""


class Turn:
    def __init__(self, terms: Terms, call: Call) -> None:
        self._terms, self._call = terms, call
        self._workspace = terms.workspace
        self._run: Run | None = None
        self.loop = Loop(mode=terms.mode, lowered=terms.lowered, impact=self._impact())

    @cached_property
    def _requirements(self) -> list[Requirement]:
        return current_review(self._workspace, self._terms.config).requirements

    def _impact(self) -> Impact:
        terms, scenarios = self._terms, self._workspace.load(Scenarios) or Scenarios(scenarios=[])
        declared = load_declarations(self._workspace.project)
        cases = Scenes(declared, scenarios, declared.ids).demands if declared.ids else []
        configured = Source(path=CONFIG_FILE, line=1)
        for name in checks_of(terms.config):
            cases.append(Requirement(id=name, text=verdict_on(name, terms.config, []).text, source=configured))
        unrelated = terms.trusted.gate.unrelated if terms.trusted else []
        return impact_of(terms.checkout, terms.base, [*self._requirements, *cases], _read, unrelated)

    def whole(self, *, into: str | None, pull_request: bool) -> None:
        self.propose()
        has_written = self._run is not None
        self.run()
        if pull_request and has_written:
            self.open_pull_request(into)

    def propose(self) -> None:
        """Test ideas for what has no test, and then the tests themselves."""
        impact, workspace = self.loop.impact, self._workspace
        lacking = [one for one in self._requirements if one.id in impact.untested]
        only, wanted = [one.id for one in lacking], [gap.requirement for gap in impact.gaps if gap.kind == "no_test"]

        def note_ideas() -> str:
            with workspace.exclusive():
                seeded = Ideas(workspace).reseed(seed_ideas(lacking, self._terms.config.roles), only)
            return f"Noted {counted(len(seeded.added), 'new test idea')} for {some_of(only)}."

        def write_tests() -> str:
            """By all of `verify`: exploring may change a page object, whose other tests must then be proved again."""
            self._run = self._test("verify")
            written = [one.id for one in self._run.verdicts if one.id in wanted and one.tests]
            return f"Wrote tests for {some_of(written)}." if written else "No new test could be proved."

        self._step("ideas", Intent.of("ideas", {"only": only}), note_ideas, "" if only else "Nothing lacks a test.")
        self._step("propose", Intent(action="verify"), write_tests, "" if wanted else "There is no test to write.")

    def run(self) -> None:
        loop, impact = self.loop, self.loop.impact
        only = [] if impact.everything or self._run else impact.ids

        def run_tests() -> str:
            self._run = self._run or self._test("run", only=only)
            return f"Ran {len(only) or 'all'} of {impact.suite}: {self._run.summary}."

        if self._run:
            loop.steps.append(Step(name="run", state="done", says=run_tests()))
        else:
            self._step("run", Intent.of("run", {"only": only}), run_tests, "" if impact.ids else "No test is affected.")
        if self._run:
            self._weigh(self._run)
        elif not impact.ids:
            loop.outcome = "unaffected"
        elif "execute-tests" in MODES[: self._terms.asked]:
            loop.outcome = "unchecked"

    def open_pull_request(self, into: str | None) -> None:
        files = proposed_files(self._terms.checkout)

        def offer() -> str:
            self.loop.pull_request, news = offer_tests(self._terms, files, into)
            return news

        self._step("pull-request", Intent(action="pull-request"), offer, "" if files else "No test is new.")

    def _test(self, command: str, **options: list[str]) -> Run:
        """Tests and the application are the change's code, and get no token of the forge's."""
        names = {"GITHUB_TOKEN", (self._terms.trusted or self._terms.config).team.forge.token_env}
        hidden = {name: os.environ.pop(name) for name in names & os.environ.keys()}
        try:
            return self._call(command, self._workspace.project, **options)
        finally:
            os.environ.update(hidden)

    def _weigh(self, run: Run) -> None:
        """All that was run counts. Only the base can excuse a requirement."""
        terms, loop, report = self._terms, self.loop, self._workspace.load(Report, run.id)
        waivers = terms.trusted.gate.waivers if terms.trusted else []
        waived = {name for name, one in report.gate.waived.items() if one in waivers} if report and report.gate else ()
        stood = {
            (one.id, one.text)
            for one in (terms.checkout.record_in(terms.base, Review) or Review(requirements=[])).requirements
        }
        assets = (terms.checkout.record_in(terms.base, Assets) or Assets()).assets
        tested = {(one.requirement, one.lineage.requirement) for one in assets if one.state in ("proved", "red")}
        reworded = {one.id for one in loop.impact.requirements if any(r.ground == "requirement" for r in one.reasons)}
        for one in (one for one in run.asked if one.determination != "verified"):
            untested = (one.id, one.text) in stood and (one.id, digest(one.text)) not in tested and not one.tests
            (loop.excused if one.id in waived or (untested and one.id not in reworded) else loop.unmet).append(one.id)
        loop.unmet += [one.id for one in run.breaches if one.kind == "invariant_changed"]
        if not any(one.determination == "verified" for one in run.asked):
            loop.doubt = "Nothing was verified."
        elif loop.impact.touches_application and not terms.serves_the_change:
            loop.doubt = f"Nothing shows that {run.url} serves this change. If it does, set team.continuous.previews."
        loop.run, loop.outcome = run.id, "failed" if loop.unmet else "unchecked" if loop.doubt else "passed"

    def _step(self, name: StepName, intent: Intent, work: Callable[[], str], needless: str) -> None:
        """One that a higher mode would approve is left out, with nothing written. What no mode approves is held."""
        workspace, mode, caller = self._workspace, self._terms.mode, Caller.at_this_machine("continuous")
        levels = () if needless else make_plan(workspace, intent, policy_in_force(workspace.project), caller).levels
        needed = max((MODES.index(level) + 1 for level in levels if level in MODES), default=0)
        if needless or needed > mode:
            step = Step(
                name=name, state="skipped", says=needless or f"It needs mode {needed}, for {MODES[needed - 1]}."
            )
        else:
            try:
                with governed(workspace, caller, intent, mode=mode):
                    step = Step(name=name, state="done", says=work())
            except RefusedError as error:
                if error.code not in ("approval_needed", "not_permitted"):
                    raise
                step = Step(name=name, state="held", says=error.message)
        self.loop.steps.append(step)


def _read(files: list[Path], project: Path) -> list[Requirement]:
    return read_requirements(files, project).requirements
