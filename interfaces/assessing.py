"""What the commands of `surveyor assess` do, and say."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..core.assessments.assessment import MAX_NAMED, Assessment
from ..core.assessments.deltas import Severity
from ..core.assessments.events import Abort, Decide, Deliberate, Event, Judge, Predict
from ..core.assessments.ledger import FOLDER, Ledger, names_in
from ..core.assessments.standing import in_full, plan_of, standing_of
from ..core.editable import explained
from ..core.errors import InputError, SurveyorError
from ..core.files import MAX_BYTES, as_text, read_text, write_text
from ..core.shares import percent
from ..core.words import counted, some_of
from ..core.workspace import Workspace
from ..flows.governing import present_grant
from ..reports.assessments import plan_markdown, report_markdown, shown
from ..tasks.assess.book import REPORT_FILE, Book, open_ledger, start_of
from ..tasks.assess.intake import Given, read_batch
from ..tasks.assess.rubrics import choose_lens
from .output import Reply

PLAN_FILE = "plan.md"
_SINGLE: dict[str, type[Event]] = {
    "predict": Predict, "deliberate": Deliberate, "judge": Judge, "decide": Decide, "abort": Abort,
}  # fmt: skip
_STDIN = "Standard input"


def start(workspace: Workspace, name: str, lens: str, rubric: Path | None, **passes: int | None) -> Reply:
    event = start_of(choose_lens(lens, rubric), **passes)
    (book := _book(Ledger.new(workspace, name))).record(event, _author())
    return reply_of(book.assessment, with_lens=True)


def say(workspace: Workspace, name: str | None, kind: str, **values: object) -> Reply:
    """An event that is made of the command's options."""
    try:
        event = _SINGLE[kind].model_validate(values)
    except ValidationError as error:
        raise InputError("bad_usage", explained(_SINGLE[kind], error), then=f"surveyor assess {kind} --help") from None
    return _record(workspace, name, kind, lambda: event)


def give(workspace: Workspace, name: str | None, phase: Given, source: Path | None, given: str, more: bool) -> Reply:
    """An event that is made of input. A remote caller has no standard input, and its items are `given`."""

    def read() -> Event:
        if source and str(source) != "-":
            return read_batch(phase, read_text(source), str(source), more=more)
        return read_batch(phase, given or _piped(phase), _STDIN, more=more)

    return _record(workspace, name, phase, read)


def _piped(phase: Given) -> str:
    if not sys.stdin or sys.stdin.isatty():
        message = "Give a file with --from, or pipe the JSON in."
        raise InputError("bad_usage", message, then=f"surveyor assess {phase} --help")
    if len(data := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
        message = f"{_STDIN} is over {MAX_BYTES:,} bytes. Split it, and give the parts with --more."
        raise InputError("file_too_large", message, then=f"surveyor assess {phase} --help")
    return as_text(data, _STDIN)


def _record(workspace: Workspace, name: str | None, kind: str, make: Callable[[], Event]) -> Reply:
    book = _book(open_ledger(workspace, name))
    book.assessment.require(kind)  # Before input is waited for, or found fault with.
    known = len(book.assessment.inventory.findings)
    book.record(make(), _author())
    reply = reply_of(book.assessment, with_lens=kind == "survey")
    if kind in ("appraise", "revise"):
        added = list(book.assessment.inventory.findings.values())[known:]
        reply.fields["added"] = [one.model_dump(include={"id", "unit", "dimension", "title"}) for one in added]
        reply.lines[:0] = [f"{one.id:<5} {one.severity:<6} {one.unit}: {one.title}" for one in added]
    return reply


def _book(ledger: Ledger) -> Book:
    return Book(ledger, present_grant().secrets.scrub)


def _author() -> str:
    return str(present_grant().caller)


def status(workspace: Workspace, name: str | None) -> Reply:
    return reply_of(_read(workspace, name), with_lens=True)


def report(workspace: Workspace, name: str | None) -> Reply:
    assessment = _read(workspace, name)
    reply, text = reply_of(assessment), report_markdown(assessment)
    then = "surveyor assess list" if assessment.state == "aborted" else assessment.next
    return Reply(then, reply.fields | in_full(assessment) | {"markdown": text}, text.split("\n"))


def apply(workspace: Workspace, name: str | None, severity: Severity, *, dry_run: bool) -> Reply:
    ledger = open_ledger(workspace, name, or_closed=True)
    works = plan_of(assessment := ledger.played(), severity, dry_run=dry_run)
    text, path = plan_markdown(assessment, works, severity), f"{FOLDER}/{assessment.name}/{PLAN_FILE}"
    fields = {"plan": [work.model_dump() for work in works], "path": None if dry_run else path}
    if dry_run:
        return Reply(assessment.next, fields, text.split("\n"))
    with workspace.exclusive():
        write_text(ledger.folder / PLAN_FILE, text)
    found = counted(sum(len(work.findings) for work in works), "finding")
    return Reply(assessment.command("report"), fields, [f"{path} has {found} on {counted(len(works), 'unit')}."])


def listing(workspace: Workspace) -> Reply:
    found, damaged = list[Assessment](), list[str]()
    for name in names_in(workspace):
        try:
            found.append(Ledger.read(workspace, name).played())
        except SurveyorError as error:
            damaged.append(error.message)
    found.sort(key=lambda one: one.touched, reverse=True)
    lines = [*map(_summary, found), *(f"warning {message}" for message in damaged)]
    then = next((one.next for one in found if one.state == "open"), "surveyor assess start NAME --lens LENS")
    fields = {"assessments": [standing_of(one).model_dump(mode="json") for one in found], "damaged": damaged}
    return Reply(then, fields, lines or ["There is no assessment yet."])


def _read(workspace: Workspace, name: str | None) -> Assessment:
    return open_ledger(workspace, name, or_closed=True).played()


def reply_of(assessment: Assessment, *, with_lens: bool = False) -> Reply:
    fields: dict[str, Any] = {"assessment": standing_of(assessment).model_dump(mode="json")}
    lines = list(_lines(assessment))
    if with_lens:
        fields["lens"], lines = assessment.lens.model_dump(), [*assessment.lens.described(), "", *lines]
    if assessment.state != "open":
        fields["report"] = f"{FOLDER}/{assessment.name}/{REPORT_FILE}"
        lines.append(f"Report: {fields['report']}")
    return Reply(assessment.next, fields, lines)


def _summary(assessment: Assessment) -> str:
    coverage, number = assessment.inventory.coverage, assessment.now.number
    where = {
        "open": f"pass {number} owes {assessment.owed}",
        "stopped": f"stopped after {counted(number, 'pass')} ({assessment.outcome})",
        "aborted": f"aborted in pass {number}",
    }[assessment.state]
    share = percent(coverage.graded, coverage.counted)
    graded = f"{coverage.graded} of {counted(coverage.counted, 'unit')} graded ({share})"
    return f"{assessment.name} ({assessment.lens.name}): {where}; {graded if coverage.counted else 'no units'}."


def _lines(assessment: Assessment) -> Iterator[str]:
    standing = standing_of(assessment)
    yield _summary(assessment)
    if standing.ungraded:
        yield f"Ungraded: {some_of(standing.ungraded, MAX_NAMED)}"
    if any(standing.findings.values()):
        yield "Open findings: " + ", ".join(f"{count} {name}" for name, count in standing.findings.items() if count)
    if (signals := assessment.now.signals) and (advice := assessment.now.advice):
        yield "Signals: " + ", ".join(f"{name} {value}" for name, value in shown(signals).items())
        yield f"Advice: {advice.verdict}. {advice.reason}"
