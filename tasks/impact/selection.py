"""Sorts the changed files by what can be known of them, and gathers their effects into one impact."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pathspec import GitIgnoreSpec

from ...core.assets import Assets, Generated, VerificationAsset
from ...core.config import CONFIG_FILE
from ...core.errors import InputError
from ...core.impact import Change, Coverage, Ground, Impact, Impacted, Reason
from ...core.invariants import Protected
from ...core.knowledge import Knowledge
from ...core.requirements import Requirement
from ...core.scenarios import Scenarios
from ...core.usecases import USE_CASES_FILE
from ...sensors.revisions import Revision
from ..engine.determination import is_runnable
from ..engine.suite import content_of
from .checkout import Checkout
from .gaps import gaps_of
from .reaching import Effect, Reaching, unknown

MAX_CHANGES = 1000
_MAX_REASONS = 5
_DECIDING_RECORDS = re.compile(r"\.surveyor/(learned|triage|rulings)\.yaml")

Reader = Callable[[list[Path], Path], list[Requirement]]
"""From files, and the project that they are in, to their requirements."""


def impact_of(
    checkout: Checkout, base: Revision, demands: list[Requirement], read: Reader, unrelated: list[str]
) -> Impact:
    """`demands` are the requirements, the use cases and the sensors' checks as they stand."""
    since = checkout.now.fork_from(base)
    changes = since.changes_to(checkout.now)
    assets = {asset.requirement: asset for asset in (checkout.workspace.load(Assets) or Assets()).assets}
    sorting = _Sorting(checkout, since, demands, assets, read, GitIgnoreSpec.from_lines(unrelated))
    if (outside := sum(map(sorting.is_application, changes))) > MAX_CHANGES:
        effects = [Effect(Reason(ground="unknown", says=f"More than {MAX_CHANGES:,} files have changed."), None)]
    else:
        effects = list(sorting.of(changes))
    impact = Impact(base=since.commit, changes=changes, suite=len(demands), touches_application=bool(outside))
    impact.everything = any(effect.tests is None for effect in effects)
    for demand in demands:
        bearing = [effect for effect in effects if effect.tests is None or demand.id in effect.tests]
        reasons = {one.reason.says: one.reason for one in sorted(bearing, key=lambda one: one.tests is None)}
        if reasons:
            tests = [assets[demand.id].test] if is_runnable(demand, assets.get(demand.id)) else []
            tests += [demand.id] * _is_a_check(demand)
            shown = list(reasons.values())[:_MAX_REASONS]
            impact.requirements.append(
                Impacted(id=demand.id, text=demand.text, feature=demand.area, tests=tests, reasons=shown)
            )
    impact.gaps = gaps_of(checkout, impact, demands, effects, checkout.workspace.load(Scenarios))
    return impact


@dataclass(frozen=True)
class _Sorting:
    checkout: Checkout
    since: Revision
    demands: list[Requirement]
    assets: Mapping[str, VerificationAsset]
    read: Reader
    unrelated: GitIgnoreSpec

    def of(self, changes: list[Change]) -> Iterator[Effect]:
        for change in changes:
            if change.path in self._stated_in:
                yield from self._reworded(change.path)
            elif self.checkout.is_surveyors(change.path):
                yield from self._in_the_suite(change.path)
        if changed := list(filter(self.is_application, changes)):
            yield from self._in_the_application(changed)

    @cached_property
    def _stated_in(self) -> dict[str, str]:
        """The files of requirements, each with its path from the project."""
        names = {demand.source.path for demand in self.demands} - {USE_CASES_FILE, CONFIG_FILE}
        return {self.checkout.from_top(name): name for name in names}

    @cached_property
    def _generated(self) -> set[str]:
        records = self.checkout.workspace.load(Generated), self.checkout.record_in(self.since, Generated)
        return {name for record in filter(None, records) for name in record.files}

    def is_application(self, change: Change) -> bool:
        path = change.path
        return not (path in self._stated_in or self.checkout.is_surveyors(path) or self.unrelated.match_file(path))

    def _reworded(self, path: str) -> Iterator[Effect]:
        name, before = self._stated_in[path], set[tuple[str, str]]()
        with self.checkout.copy_of(self.since, name) as folder, suppress(InputError):
            before = {(one.id, one.text) for one in self.read([*filter(Path.is_file, folder.rglob("*"))], folder)}
        for gone in sorted(dict(before).keys() - {one.id for one in self.demands}):
            yield _effect("requirement", path, f"The change removes the requirement {gone}.", set())
        for one in self.demands:
            if one.source.path == name and (one.id, one.text) not in before:
                how = "reworded" if one.id in dict(before) else "new"
                yield _effect("requirement", path, f"It is {how}, at {one.source}.", {one.id}, one.source.line)

    def _in_the_suite(self, path: str) -> Iterator[Effect]:
        name = self.checkout.in_project(path)
        if name == f".surveyor/{Assets.file}":
            before = {one.requirement: one for one in (self.checkout.record_in(self.since, Assets) or Assets()).assets}
            if tests := {one.id for one in self.demands if before.get(one.id) != self.assets.get(one.id)}:
                yield _effect("test", path, "What is on record of its test has changed.", tests)
        elif name == f".surveyor/{Protected.file}" and self.since.read(path):
            yield _effect("requirement", path, "The change alters the record of the protected invariants.", set())
        elif users := {one.requirement for one in self.assets.values() if name in one.lineage.files}:
            yield _effect("test", path, f"Its test uses {name}.", users)
        elif name.endswith(".feature"):
            text = f"{self.since.text(path)}\n{self.checkout.now.text(path)}"
            if tagged := set(re.findall(r"@req:(\S+)", text)):
                yield _effect("test", path, f"It has steps in {name}.", tagged)
        elif _DECIDING_RECORDS.fullmatch(name) or not (
            name.startswith((".surveyor/", "e2e-ts/")) or self._is_a_generated_test(name)
        ):
            yield unknown(path, "may bear on any test")

    def _is_a_generated_test(self, name: str) -> bool:
        return name.startswith("e2e/test_") and name in self._generated

    def _in_the_application(self, changes: list[Change]) -> Iterator[Effect]:
        checkout = self.checkout
        knowledge = checkout.record_in(self.since, Knowledge) or Knowledge()
        paths = {change.path for change in changes}
        for tie in knowledge.ties:
            if (path := checkout.from_top(tie.side.source.path)) in paths:
                yield _effect("provenance", path, f"It sets a rule for {tie.subject}, in {path}.", {tie.requirement})
        coverage = checkout.record_in(self.since, Coverage)
        if not coverage or not (recorded := self._recorded(coverage)):
            why = "the recorded coverage is of a commit that is not here" if coverage else "no coverage is recorded"
            yield from (unknown(change.path, f"has changed, and {why}") for change in changes)
            return
        # A test that reaches neither difference does the same in all three versions.
        for later in (checkout.now, self.since)[: 1 + (recorded != self.since)]:
            reaching = Reaching(checkout, coverage, knowledge.routes, recorded, later)
            for change in filter(self.is_application, recorded.changes_to(later)):
                for effect in reaching.effects(change):
                    if change.path in paths and later == checkout.now:
                        yield effect
                    elif effect.tests != set():
                        says = f"{effect.reason.says} That has changed since coverage was recorded."
                        yield Effect(Reason(ground=effect.reason.ground, says=says), effect.tests)
        if unrecorded := {name for name, asset in self.assets.items() if not self._is_recorded(asset, coverage)} | {
            one.id for one in self.demands if _is_a_check(one)
        }:
            yield _effect("unrecorded", "", "What its test reaches is not on record.", unrecorded)

    def _recorded(self, coverage: Coverage) -> Revision | None:
        candidates = filter(None, (self.since, self.since.at(coverage.commit)))
        return next((one for one in candidates if self.checkout.digest_of(one) == coverage.checkout), None)

    def _is_recorded(self, asset: VerificationAsset, coverage: Coverage) -> bool:
        reach = coverage.tests.get(asset.requirement)
        return bool(reach and reach.content == content_of(self.checkout.workspace.project, asset.lineage.files))


def _is_a_check(demand: Requirement) -> bool:
    return demand.source.path == CONFIG_FILE


def _effect(ground: Ground, path: str, says: str, tests: set[str], line: int = 0) -> Effect:
    return Effect(Reason(ground=ground, path=path, line=line, says=says), tests)
