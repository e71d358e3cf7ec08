"""Reads requirements into claims, and flags those that are vague or untestable."""

from pathlib import Path

from ...core.requirements import Review
from .claims import read_claims
from .motives import without_motive
from .reader import read_requirements, requirement_files
from .rules import findings

__all__ = ["requirement_files", "review"]


def review(files: list[Path], project: Path) -> Review:
    requirements, duplicates, skipped = read_requirements(files, project)
    for requirement in requirements:
        requirement.claims, requirement.leftover = read_claims(requirement.text)
        requirement.motive = without_motive(requirement.text)[1]
        requirement.findings = findings(requirement, duplicates.get(requirement.id))
    return Review(requirements=requirements, skipped=skipped)
