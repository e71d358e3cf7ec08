"""One requirement's chain: idea, scenario, test, result and evidence, each set against the requirement as it stands.

A verdict is only ever taken over from a run, or withdrawn. Nothing here can make a requirement verified.
"""

from collections.abc import Collection, Iterator
from functools import cached_property

from ...core.assets import VerificationAsset
from ...core.evidence import committed_name
from ...core.ideas import Idea, Ideas
from ...core.matrix import Link, Missing, Row
from ...core.record import digest
from ...core.requirements import Requirement
from ...core.results import Run, Verdict
from ...core.usecases import USE_CASES_FILE, Invariant, UseCase
from ...core.workspace import Workspace
from ...core.written import WrittenScenario
from ..engine.suite import content_of
from .records import Dossier, same_wording
from .seeding import Seedling, seedlings

REWORDED = "The requirement has changed since"


def idea_link(idea: Idea, workspace: Workspace) -> Link:
    return Link(kind="idea", name=idea.id, title=idea.title, path=Ideas(workspace).path(idea.id), state=idea.status)


def scenario_link(scenario: WrittenScenario, *, planned: bool) -> Link:
    marks = {"proposed": scenario.proposed, "manual": scenario.manual, "unautomated": scenario.unautomated}
    state = next((name for name, marked in marks.items() if marked), "planned" if planned else "written")
    path, line = scenario.source.path, scenario.source.line
    return Link(kind="scenario", name=scenario.title, path=path, line=line, state=state, via=scenario.ideas)


def asset_link(asset: VerificationAsset) -> Link:
    title = asset.reason or f"Seen to fail under sabotage: {', '.join(dict.fromkeys(p.sabotage for p in asset.proofs))}"
    return Link(kind="test", name=asset.test, title=title, path=asset.test.partition("::")[0], state=asset.state)


def result_link(run: Run, verdict: Verdict, workspace: Workspace) -> Link:
    path = (workspace.run_folder(run.id) / Run.file).relative_to(workspace.project).as_posix()
    title = f"{run.started:%Y-%m-%d %H:%M} UTC, at {run.url}"
    return Link(kind="result", name=run.id, title=title, path=path, state=verdict.determination)


def evidence_links(run: Run, verdict: Verdict, workspace: Workspace) -> Iterator[Link]:
    if outcome := verdict.outcome:
        files = {file: step.text for step in outcome.steps for file in (step.screenshot, step.tree) if file}
        folder = workspace.run_folder(run.id).relative_to(workspace.project).as_posix()
        for file, title in (files | dict.fromkeys(outcome.traces, "Playwright trace")).items():
            if file in run.discarded:
                continue
            path = f"{folder}/{file}"
            copy = f".surveyor/{committed_name(file, run.evidence.get(file, ''))}"
            path = next((one for one in (path, copy) if (workspace.project / one).is_file()), path)
            state = "present" if (workspace.project / path).is_file() else "missing"
            yield Link(kind="evidence", name=path, title=title, path=path, state=state)


def declared_link(declared: UseCase | Invariant) -> Link:
    return Link(kind="use_case", name=declared.id, title=declared.title, path=USE_CASES_FILE, state="declared")


class Chain:
    def __init__(
        self,
        requirement: Requirement,
        dossier: Dossier,
        workspace: Workspace,
        roles: Collection[str],
        read: dict[str, str],
    ) -> None:
        """`read` has the texts of the suite's files, for all chains of one matrix."""
        self._read = read
        self._requirement = requirement
        self._dossier = dossier
        self._workspace = workspace
        self._roles = roles
        self._steps = dossier.written.digest(requirement.id)

    def row(self) -> Row:
        row = Row(
            **self._requirement.model_dump(include={"id", "text", "source", "area", "parent"}),
            determination="unverified",
            basis="not_run",
            reason="No run has covered it.",
            links=[*self._ideas(), *self._scenarios(), *self._tests(), *self._results(), *self._use_cases()],
        )
        if self._result_cause:
            row.basis, row.reason = "stale", self._result_cause
        elif self._dossier.last:
            verdict = self._dossier.last[1]
            row.determination, row.basis, row.reason = verdict.determination, verdict.basis, verdict.reason
        row.gaps = [*self._idea_gaps(row), *self._break_in_chain(row)]
        return row

    @cached_property
    def _seedlings(self) -> dict[str, Seedling]:
        return {one.idea.id: one for one in seedlings(self._requirement, self._roles)} if self._dossier.ideas else {}

    def _ideas(self) -> Iterator[Link]:
        """An idea that the new wording would give again still holds."""
        for idea in self._dossier.ideas:
            was = idea.wordings.get(self._requirement.id, self._requirement.text)
            holds = idea.status == "rejected" or idea.id in self._seedlings or same_wording(was, self._requirement.text)
            yield idea_link(idea, self._workspace).outdated(
                "" if holds else f"{REWORDED} the idea was written. It said: {was}"
            )

    def _scenarios(self) -> Iterator[Link]:
        dossier, text = self._dossier, self._requirement.text
        for one in [*dossier.generated, *(one for one in dossier.written.scenarios if one.untouched)]:
            link = scenario_link(one, planned=True)
            if not same_wording(one.title, text):
                link = link.outdated(f"{REWORDED} the scenario was planned.")
            elif (planned := dossier.planned) and planned.text == text and not planned.written:
                seeded = [(idea, self._seedlings.get(idea.id)) for idea in dossier.ideas]
                link.via = [i.id for i, s in seeded if s and s.idea.title == i.title and s.is_played_in(planned)]
            yield link
        # People's steps were written for the wording that stood when Surveyor first met them as they are now.
        met = [(digest(dossier.planned.text), dossier.planned.steps_digest)] if dossier.planned else []
        met += [(dossier.asset.lineage.requirement, dossier.asset.lineage.steps)] if dossier.asset else []
        outlived = any(steps == self._steps and wording != digest(text) for wording, steps in met)
        for one in (one for one in dossier.written.scenarios if not one.untouched):
            yield scenario_link(one, planned=False).outdated(f"{REWORDED} these steps were written." * outlived)

    @cached_property
    def _test_cause(self) -> str:
        """Why the test no longer speaks for the requirement, if it doesn't."""
        if not (asset := self._dossier.asset):
            return ""
        if asset.lineage.requirement != digest(self._requirement.text):
            return f"{REWORDED} its test was written."
        if asset.lineage.steps != self._steps:
            return "Its steps in e2e/features have changed since its test was tried."
        if (
            asset.state == "proved"
            and content_of(self._workspace.project, asset.lineage.files, self._read) != asset.lineage.content
        ):
            return "Its test, or a file that it uses, has changed since it was proved."
        return f"{asset.reason}." * (asset.state == "stale")

    def _tests(self) -> Iterator[Link]:
        if asset := self._dossier.asset:
            link = asset_link(asset)
            yield link.model_copy(update={"title": ""}).outdated(self._test_cause) if self._test_cause else link

    @cached_property
    def _result_cause(self) -> str:
        """Why the last verdict no longer holds, if it doesn't."""
        if not self._dossier.last:
            return ""
        verdict, asset = self._dossier.last[1], self._dossier.asset
        if verdict.text != self._requirement.text:
            return f"{REWORDED} its last run. It said: {verdict.text}"
        if verdict.determination == "verified":
            same = asset and (asset.state, [asset.test], asset.proofs) == ("proved", verdict.tests, verdict.proofs)
            replaced = not same or (asset and asset.lineage.author == "model")
            return self._test_cause or "Its test has been replaced or removed since its last run." * bool(replaced)
        return self._test_cause if verdict.determination == "failed" else ""

    def _results(self) -> Iterator[Link]:
        if last := self._dossier.last:
            yield result_link(*last, self._workspace).outdated(self._result_cause)
            for link in evidence_links(*last, self._workspace):
                yield link.outdated("It belongs to a stale result." * bool(self._result_cause))

    def _use_cases(self) -> Iterator[Link]:
        """They decide nothing, and only a breach is worth telling of here."""
        links = {declared.id: declared_link(declared) for declared in self._dossier.declared}
        run = self._dossier.last[0] if self._dossier.last else None
        for verdict in (one for verdicts in (run.further.values() if run else ()) for one in verdicts):
            if self._requirement.id in verdict.bears_on and verdict.determination == "failed":
                link = links.get(verdict.id) or Link(kind="use_case", name=verdict.id, title=verdict.text)
                links[verdict.id] = link.model_copy(update={"state": "failed"})
        yield from links.values()

    def _idea_gaps(self, row: Row) -> Iterator[Missing]:
        if not any(link.state not in ("stale", "rejected") for link in row.of("idea")):
            yield Missing(kind="no_idea", message="It has no test idea.")
        played = {name for link in row.of("scenario") if not link.stale for name in link.via}
        for link in row.of("idea"):
            if link.state == "accepted" and link.name not in played:
                yield Missing(kind="open_idea", message=f"No scenario is tagged @idea:{link.name}, which is accepted.")

    def _break_in_chain(self, row: Row) -> Iterator[Missing]:
        """Only the first, since the rest follows from it."""
        planned, asset, last = self._dossier.planned, self._dossier.asset, self._dossier.last
        cause = planned.gap.reason if planned and planned.gap and planned.text == row.text else ""
        if not any(link.state in ("proved", "red") for link in row.of("test")):
            if any(link.state in ("planned", "written", "proposed", "manual") for link in row.of("scenario")):
                cause = cause or (asset.reason if asset and not self._test_cause else "")
                yield Missing(kind="no_test", message=f"It has no test that holds. {cause}".strip())
            else:
                yield Missing(kind="no_scenario", message=f"It has no scenario that can be played. {cause}".strip())
        elif self._result_cause or not (last and last[1].outcome):
            yield Missing(kind="no_result", message="Its test has not been run as it stands.")
        elif any(link.state == "missing" for link in row.of("evidence")):
            yield Missing(kind="no_evidence", message="Its evidence is not on this machine; git leaves it out.")
