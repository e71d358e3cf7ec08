"""What the reviews read: the files of a suite, and the records that say what Surveyor knows of them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...core.appmap import AppMap
from ...core.assets import Assets, VerificationAsset
from ...core.config import Actor
from ...core.errors import InputError
from ...core.generated import GeneratedFiles
from ...core.record import digest
from ...core.requirements import Requirement, Review
from ...core.scenarios import Scenario, Scenarios
from ...core.words import data_file, split
from ...core.workspace import Workspace
from ..engine.steps import tag_of

MAX_FILES = 2000
_NOT_OURS = ("node_modules", "__pycache__", "venv", "site-packages")


def rubric(group: str) -> Any:
    return data_file(__file__, "rubric.yaml")[group]


def files_in(paths: Sequence[Path], suffix: str, *, strict: bool = True) -> list[Path]:
    """The files that are named, and those in the folders that are named. Unless `strict`, the first so many will do."""
    found: list[Path] = []
    for path in paths:
        if path.is_file():
            if path.suffix.lower() != suffix:
                message = f"{path} is not a {suffix} file."
                raise InputError("unsupported_format", message, then="surveyor --help", path=str(path))
            found.append(path)
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if name not in _NOT_OURS and not name.startswith("."))
            found += [Path(folder, name) for name in sorted(names) if name.endswith(suffix) and name[0] != "."]
            if len(found) > MAX_FILES:
                if not strict:
                    return found[:MAX_FILES]
                message = f"There are over {MAX_FILES:,} {suffix} files. Name a smaller folder."
                raise InputError("too_many_files", message, then="surveyor --help", path=str(path))
    return list(dict.fromkeys(found))


def name_of(path: Path, project: Path) -> str:
    return Path(os.path.relpath(path, project)).as_posix()


@dataclass
class Known:
    """Outside a project all of it is empty, and the rules that need it hold their peace."""

    review: Review | None = None
    scenarios: Scenarios | None = None
    assets: Assets | None = None
    app: AppMap | None = None
    actors: dict[str, Actor] = field(default_factory=dict)
    generated: GeneratedFiles | None = None

    @classmethod
    def of(cls, workspace: Workspace, review: Review, actors: dict[str, Actor]) -> "Known":
        records = workspace.load(Scenarios), workspace.load(Assets), workspace.load(AppMap)
        return cls(review, *records, actors, GeneratedFiles(workspace))

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        return {tag_of(one.id): one for one in self.review.requirements} if self.review else {}

    @cached_property
    def _scenarios(self) -> dict[str, Scenario]:
        return {tag_of(one.requirement): one for one in self.scenarios.scenarios} if self.scenarios else {}

    def has_no_pages(self, tag: str) -> bool:
        """Whether the requirement with this tag is about a command or an API."""
        return tag in self._scenarios and bool(self._scenarios[tag].sensor)

    @cached_property
    def names(self) -> set[str]:
        """What the application calls its records and fields. Such a word is the domain's, whatever else it may mean."""
        entities = self.app.entities if self.app else []
        names = [name for one in entities for name in (one.name, *(field.label for field in one.fields))]
        return {" ".join(split(name)) for name in names} - {""}

    def is_unknown(self, tag: str) -> bool:
        derived = tag in self._scenarios and self._scenarios[tag].origin != "requirement"
        return self.review is not None and tag not in self.requirements and not derived

    def scenario(self, tag: str) -> Scenario | None:
        """Unless the requirement has been reworded since."""
        scenario, requirement = self._scenarios.get(tag), self.requirements.get(tag)
        return None if scenario and requirement and scenario.text != requirement.text else scenario

    def asset(self, tag: str) -> VerificationAsset | None:
        if not (self.assets and (scenario := self.scenario(tag))):
            return None
        wanted = (scenario.requirement, digest(scenario.text))
        return next((one for one in self.assets.assets if (one.requirement, one.lineage.requirement) == wanted), None)

    def wrote(self, path: str) -> bool:
        """Whether the file is as Surveyor generated it."""
        return bool(self.generated and self.generated.read(path) is not None and not self.generated.edited(path))
