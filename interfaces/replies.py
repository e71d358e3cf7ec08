"""Each stage's record as a command's reply."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.assets import Assets
from ..core.errors import InputError, SurveyorError
from ..core.findings import Finding
from ..core.readings import Reading
from ..core.results import Breach, Report, Run, Verdict, tally
from ..core.scenarios import Scenarios
from ..core.words import counted
from ..core.workspace import Workspace
from ..flows.artifacts import summary
from ..reports.advice import advice_for
from ..reports.further import further_advice
from .output import Reply

_FORMATS = {"html": "Report", "markdown": "Markdown", "junit": "JUnit", "ctrf": "CTRF"}
_MAX_FAULTS = 10
_VERDICT_FIELDS = {"id", "text", "determination", "basis", "reason", "words", "tests", "change", "because"}


def _from_here(workspace: Workspace, path: str) -> str:
    return os.path.relpath(workspace.project / path, Path.cwd())


def after_run(run: Run) -> str:
    if any(finding.kind == "invariant_changed" for finding in run.findings):
        return "surveyor usecases"
    if run.only and run.all_verified:
        return "surveyor verify"
    advised = [(verdict, advice_for(verdict)) for verdict in run.requirements]
    advised += [(verdict, further_advice(verdict, run)) for verdict in (*run.use_cases, *run.invariants, *run.checks)]
    open_ones = [(verdict.determination, advice.command) for verdict, advice in advised if advice]
    return min(open_ones, key=lambda one: one[0])[1] if open_ones else "surveyor run"


def _verdict_lines(verdicts: list[Verdict]) -> list[str]:
    width = max((len(verdict.id) for verdict in verdicts), default=0)
    lines = []
    for verdict in verdicts:
        lines.append(f"{verdict.determination:<13} {verdict.id:<{width}}  {verdict.text}")
        lines += [f"{'':<13} {'':<{width}}  ↳ {verdict.reason}"] * (verdict.determination != "verified")
        lines += [f"{'':<13} {'':<{width}}    {verdict.change}: {' '.join(verdict.because)}"] * bool(verdict.because)
    return lines


def of_run(run: Run, workspace: Workspace) -> Reply:
    lines, totals = _verdict_lines(run.requirements), [run.summary] * bool(run.requirements)
    for heading, verdicts in run.further.items():
        lines += [*[""] * bool(lines), heading, *_verdict_lines(verdicts)]
        totals.append(f"{heading.lower()}: {tally(verdicts)}")
    lines += [f"error {breach.message}" for breach in run.breaches if breach.kind == "invariant_changed"]
    lines += [*_fault_lines(run), *_cause_lines(run)]
    totals += [f"{counted(len(run.explored), 'finding')} from exploring"] * bool(run.explored)
    totals += [f"{counted(len(run.disagreements), 'disagreement')} between sources"] * bool(run.disagreements)
    lines += ["", "; ".join(totals)]
    fields = {
        "run": run.id,
        "seed": run.seed,
        "attempts": run.attempts,
        "summary": run.counts,
        "requirements": [verdict.model_dump(include=_VERDICT_FIELDS) for verdict in run.requirements],
        **{
            group: [verdict.model_dump(include={*_VERDICT_FIELDS, "bears_on"}) for verdict in getattr(run, group)]
            for group in ("use_cases", "invariants", "variants")
        },
        "checks": [verdict.model_dump(include=_VERDICT_FIELDS) for verdict in run.checks],
        "observations": [one.model_dump() for one in run.observations],
        **run.root_cause.model_dump(),
        "findings": [*(_finding(finding, run, workspace) for finding in run.findings), *map(as_finding, run.faults)],
        "disagreements": [one.model_dump() for one in run.disagreements],
    }
    if report := workspace.load(Report, run.id):
        written = of_report(report, workspace)
        fields, lines = fields | written.fields, lines + written.lines[:1]
    if troubled := next((one for one in run.observations if one.trouble), None):
        kind = InputError if troubled.trouble == "program_missing" else SurveyorError
        reply = Reply.of(kind(troubled.trouble, troubled.summary, component=troubled.component, sensor=troubled.sensor))
        return replace(reply, fields=fields | reply.fields, lines=lines)
    return Reply(after_run(run), fields, lines, 0 if run.all_verified else 1)


def as_finding(reading: Reading) -> dict[str, Any]:
    fault = reading.fault
    assert fault
    known = {"id": fault.id, "kind": fault.kind, "what": fault.what, "url": reading.url, "message": reading.summary}
    standing = {
        "severity": "high" if fault.confirmed else "low",
        "status": "confirmed" if fault.confirmed else "unconfirmed",
    }
    return known | standing | {"component": reading.component, "steps": reading.evidence}


def fault_line(reading: Reading) -> str:
    fault = reading.fault
    assert fault
    return (
        f"{'error' if fault.confirmed else 'warning'} {fault.id} {fault.kind} on {reading.component}: {reading.summary}"
    )


def _fault_lines(run: Run) -> Iterator[str]:
    yield from [""] * bool(run.faults)
    yield from map(fault_line, run.faults[:_MAX_FAULTS])
    yield from [f"{len(run.faults) - _MAX_FAULTS} more are in the report."] * (len(run.faults) > _MAX_FAULTS)


def _cause_lines(run: Run) -> Iterator[str]:
    """Where tests alone have spoken, their verdicts have said it all."""
    cause = run.root_cause
    yield from ["", "Root cause"] * bool(run.checks and (cause.diagnoses or cause.symptoms))
    for one in cause.diagnoses:
        weight = f"{one.failure_class} ({one.calibration.level} calibration)"
        yield f"{'diagnosis':<13} {weight}. {one.statement} {one.next_step}"
        witnesses = {seen.sensor: seen for seen in one.evidence if seen.failure_class}.values()
        yield from (f"{'':<13} ↳ {seen.about}, by {seen.ground}: {seen.summary}" for seen in witnesses)
    for symptom in cause.symptoms if run.checks else ():
        yield f"{'symptom':<13} {symptom.component}: {symptom.evidence[0].summary} {symptom.calibration.basis}"
    yield from (f"{'note':<13} (low confidence) {one.statement}" for one in cause.propagation)


def _finding(finding: Finding | Breach, run: Run, workspace: Workspace) -> dict[str, object]:
    document, folder = finding.model_dump(exclude={"trail"}), workspace.run_folder(run.id)
    if isinstance(finding, Breach):
        document["evidence"] = [_from_here(workspace, str(folder / path)) for path in finding.evidence]
    return document


def of_report(report: Report, workspace: Workspace) -> Reply:
    paths = {kind: _from_here(workspace, getattr(report, kind)) for kind in _FORMATS}
    lines = [f"{title}: {paths[kind]}" for kind, title in _FORMATS.items()]
    return Reply("surveyor gate", {"report": paths, "gate": report.gate and report.gate.in_brief}, lines)


def of_scenarios(scenarios: Scenarios) -> Reply:
    found = [
        {"id": s.requirement, "steps": [step.text for step in s.steps], "gap": s.gap and s.gap.model_dump()}
        for s in scenarios.scenarios
    ]
    lines = [f"warning {s.requirement}: {s.gap.reason}" for s in scenarios.scenarios if s.gap]
    fields = {"scenarios": found, "features": list(scenarios.features)}
    return Reply("surveyor automate", fields, [*lines, *scenarios.features, summary(scenarios)])


def of_assets(assets: Assets) -> Reply:
    lines = [f"{asset.state:<9} {asset.requirement}  {asset.reason or asset.test}" for asset in assets.assets]
    found = [asset.model_dump(exclude={"lineage"}) for asset in assets.assets]
    return Reply("surveyor run", {"assets": found, "kept": assets.kept}, [*lines, summary(assets)])
