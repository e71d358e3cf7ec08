"""Reads requirements into claims, and reviews them."""

from pathlib import Path

from ...core.config import Config
from ...core.decisions import Decisions, load_decisions
from ...core.errors import RefusedError
from ...core.requirements import Requirement, Review, ReviewConfig
from ...core.workspace import Workspace
from .claims import MAX_CHARACTERS, read_claims
from .critique import critique
from .motives import without_motive
from .questions import apply_decisions
from .reader import read_requirements, requirement_files
from .technical import read_technical

__all__ = ["current_review", "read_requirements", "requirement_files", "review"]


def review(
    files: list[Path],
    project: Path,
    config: ReviewConfig | None = None,
    decisions: Decisions | None = None,
    earlier: Review | None = None,
) -> Review:
    """A text that is in an `earlier` review keeps its claims, which spares the grammar: that is slow to load."""
    requirements, duplicates, skipped = read_requirements(files, project)
    known = {one.marked or one.text: one for one in earlier.requirements} if earlier else {}
    for one in requirements:
        if same := known.get(one.marked or one.text):
            one.claims, one.leftover, one.motive = same.claims, same.leftover, same.motive
        else:
            _read(one)
    critique(requirements, duplicates, config or ReviewConfig())
    apply_decisions(requirements, decisions or Decisions())
    return Review(requirements=requirements, skipped=skipped)


def _read(one: Requirement) -> None:
    """A sentence that is only in part about a command or a request may be one that the pages' grammar reads whole."""
    if len(one.text) > MAX_CHARACTERS:
        one.leftover = [one.text]
        return
    need, one.motive = without_motive(one.text)
    claims, leftover = read_technical(without_motive(one.marked)[0] if one.marked else need)
    one.claims, one.leftover = (claims, leftover) if claims and not leftover else read_claims(one.text)
    if claims and one.leftover:
        one.claims, one.leftover = claims, leftover


def current_review(workspace: Workspace, config: Config) -> Review:
    """The requirements as they stand. Only those that differ from the stored ones are read into claims."""
    project = workspace.project
    files = requirement_files(config.requirements, project)
    try:
        earlier = workspace.load(Review)
    except RefusedError as error:
        if error.code != "record_damaged":
            raise
        earlier = None  # It only saves time, and the next review writes it anew.
    return review(files, project, config.review, load_decisions(project), earlier)
