"""Grades from evidence. What was not measured gets none, and finding nothing earns no more than the middle rung."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ...core.assessments.deltas import MAX_EVIDENCE, Grade, Severity
from ...core.assessments.texts import as_label
from ...core.assets import VerificationAsset
from ...core.history import History
from ...core.matrix import Row
from ...core.words import counted
from ...reports.rendering import SABOTAGE
from ...sensors.watch import Fault
from ..engine.suite import content_of
from .cycles import Graph, cycles_in
from .links import MARKDOWN, Pages

STEADY_RUNS = 3
_GRAVE = ("critical", "serious")


def _grade(unit: str, dimension: str, score: int, severity: Severity, title: str, evidence: Iterable[str]) -> Grade:
    return Grade(
        unit=as_label(unit),
        dimension=dimension,
        title=as_label(title),
        evidence=list(dict.fromkeys(map(as_label, evidence)))[:MAX_EVIDENCE],
        score=score,
        severity=severity,
        confidence=1,
    )


def accessibility(audited: Mapping[str, Sequence[Fault]]) -> Iterator[Grade]:
    for screen, faults in audited.items():
        if faults:
            is_grave, rules = any(fault.grade in _GRAVE for fault in faults), {fault.what for fault in faults}
            title, seen = f"It breaks {counted(len(rules), 'rule')} of WCAG 2.1", [fault.message for fault in faults]
            yield _grade(screen, "accessibility", 2, "must" if is_grave else "should", title, seen)
        else:
            seen = ["axe-core, with the rules of WCAG 2.1 A and AA, in a wide and a narrow window."]
            yield _grade(screen, "accessibility", 3, "note", "An automatic audit finds nothing", seen)


def completion(rows: Iterable[Row]) -> Iterator[Grade]:
    for row in rows:
        if row.determination == "verified":
            yield _grade(row.id, "completion", 3, "note", "It is verified", [row.reason])
        elif row.determination == "failed":
            yield _grade(row.id, "completion", 1, "must", "The application does not do it", [row.reason])


def file_of(asset: VerificationAsset) -> str:
    return asset.test.partition("::")[0]


def honesty(project: Path, assets: Iterable[VerificationAsset]) -> Iterator[Grade]:
    """A proof speaks only for the files as they were."""
    for asset in assets:
        if asset.state == "unproved":
            yield _grade(file_of(asset), "honesty", 1, "must", "It could not be proved", [asset.reason or asset.test])
        elif asset.state == "proved" and content_of(project, asset.lineage.files) == asset.lineage.content:
            seen = [f"At “{one.step}”, with {SABOTAGE[one.sabotage]}, it went red." for one in asset.proofs]
            if seen:
                yield _grade(file_of(asset), "honesty", 5, "note", "It was seen to fail under sabotage", seen)


def isolation(history: History, assets: Iterable[VerificationAsset]) -> Iterator[Grade]:
    for asset in assets:
        marks = {one.id: mark for one in history.snapshots if (mark := one.mark(asset.requirement))}
        ran = [mark for mark in marks.values() if mark.determination in ("verified", "failed")]
        if flaky := [run for run, mark in marks.items() if mark.basis == "flaky"]:
            title = f"It was flaky in {len(flaky)} of {counted(len(flaky) + len(ran), 'run')}"
            seen = [f"In run {run} it passed only at the second try." for run in reversed(flaky)]
            yield _grade(file_of(asset), "isolation", 2, "should", title, seen)
        elif len(ran) >= STEADY_RUNS:
            seen = [f"In none of its runs on record, which are {STEADY_RUNS} or more, did it need a second try."]
            yield _grade(file_of(asset), "isolation", 3, "note", "It has never been flaky", seen)


def dependencies(graph: Graph) -> Iterator[Grade]:
    cycles = cycles_in(graph)
    for module, others in graph.items():
        if module in cycles:
            yield _grade(module, "dependencies", 2, "should", "It is in an import cycle", [" → ".join(cycles[module])])
        else:
            seen = [f"It loads {counted(len(others), 'module')} of the project, and none leads back to it."]
            yield _grade(module, "dependencies", 3, "note", "It is in no import cycle", seen)


def links(project: Path, documents: Iterable[str]) -> Iterator[Grade]:
    pages = Pages(project)
    for name in documents:
        found = list(pages.links_in(name)) if name.lower().endswith(MARKDOWN) else []
        if dead := [
            f"{name}:{link.line} leads to {link.target}, which is not there." for link in found if link.is_dead
        ]:
            yield _grade(name, "links", 2, "should", f"It has {counted(len(dead), 'dead link')}", dead)
        elif found:
            seen = [f"{counted(len(found), 'link')} within the project checked. None to another site was."]
            yield _grade(name, "links", 3, "note", "Its links within the project lead somewhere", seen)
