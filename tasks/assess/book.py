"""The one way to change an assessment: under the lock, a whole line or nothing."""

import glob
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from ...core.assessments.assessment import Assessment
from ...core.assessments.deltas import UnitDelete
from ...core.assessments.events import MAX_PASSES, MIN_PASSES, Event, Revise, Start
from ...core.assessments.inventory import Unit, no_phantom
from ...core.assessments.ledger import Ledger
from ...core.assessments.lens import Lens
from ...core.assessments.standing import standing_of
from ...core.assessments.texts import Scrub
from ...core.config import CONFIG_FILE
from ...core.editable import explained
from ...core.errors import InputError, RefusedError
from ...core.files import write_text
from ...core.workspace import Workspace, new_id
from ...reports.assessments import report_markdown
from .mirror import Mirror

FIGURES_FILE = "figures.json"
REPORT_FILE = "report.md"


class Book:
    """An assessment as one command has seen it, for that command to write in."""

    assessment: Assessment

    def __init__(self, ledger: Ledger, scrub: Scrub) -> None:
        self.ledger, self._scrub = ledger, scrub
        self._mirror = Mirror.of(ledger.workspace.project)
        if ledger.entries:
            self.assessment = ledger.played()

    def record(self, event: Event, by: str) -> None:
        before = self.ledger
        after = before.and_then(event.model_validate(event.model_dump(), context=self._scrub), by)
        assessment = Assessment(after.name, after.entries)
        _require_absent(after.entries[-1].event, assessment, before.workspace.project)
        with before.workspace.exclusive():
            if before.on_disk() != before.text:
                message = f"Another command changed {before.name} first. Nothing of this one was applied."
                raise RefusedError("assessment_changed", message, then=assessment.command("status"))
            # First, so that a mirror which is on and fails leaves the ledger as it was.
            self._mirror.copy(assessment.start.id, after.name, after.lines)
            after.write()
            self.ledger, self.assessment = after, assessment
            figures = standing_of(assessment).model_dump(mode="json")
            write_text(after.folder / FIGURES_FILE, json.dumps(figures, indent=1, ensure_ascii=False) + "\n")
            if assessment.state != "open":
                write_text(after.folder / REPORT_FILE, report_markdown(assessment))


def start_of(lens: Lens, min_passes: int | None = None, max_passes: int | None = None) -> Start:
    """A limit that is not given gives way to one that is."""
    least = min(MIN_PASSES, max_passes or MIN_PASSES) if min_passes is None else min_passes
    most = max(MAX_PASSES, least) if max_passes is None else max_passes
    try:
        return Start(id=new_id(), lens=lens, min_passes=least, max_passes=most)
    except ValidationError as error:
        raise InputError("bad_usage", explained(Start, error), then="surveyor assess start --help") from None


def open_ledger(workspace: Workspace, name: str | None, *, or_closed: bool = False) -> Ledger:
    return Ledger.last_touched(workspace, or_closed=or_closed) if name is None else Ledger.read(workspace, name)


def _require_absent(event: Event, assessment: Assessment, project: Path) -> None:
    """The part of a phantom claim that only the disk can answer."""
    is_root_known = any(os.path.lexists(project / sign) for sign in (CONFIG_FILE, ".git"))
    for delta in event.deltas if isinstance(event, Revise) else ():
        if isinstance(delta, UnitDelete) and delta.phantom:
            unit = assessment.inventory.units[delta.unit]
            if cause := next(_signs_of(unit, project.resolve()), ""):
                raise no_phantom(unit, cause, then=assessment.command("status"))
            if unit.paths_ever and not is_root_known:
                cause = f"its paths cannot be looked for, since this folder has neither {CONFIG_FILE} nor .git"
                raise no_phantom(unit, cause, then=assessment.command("status"))


def _signs_of(unit: Unit, project: Path) -> Iterator[str]:
    """People write a path with a line, a test's name or a star in it, and it names the same files.

    The answer never tells what is outside the project, since a remote caller gets it too.
    """

    def is_inside(path: str) -> bool:
        return Path(os.path.realpath(project / path)).is_relative_to(project)

    as_path = [unit.id] * (unit.id[0] != "/" and ".." not in unit.id)
    for given in (*unit.paths_ever, *as_path):
        for path in filter(None, {given, re.split(r"[:#]", given)[0]}):
            matches = glob.iglob(path, root_dir=project, recursive=True) if "*" in path else ()  # noqa: PTH207
            if not is_inside(path):
                yield f"{path} leads out of the project, where nothing is looked for"
            elif os.path.lexists(project / path) or any(map(is_inside, matches)):
                yield f"{path} exists"
