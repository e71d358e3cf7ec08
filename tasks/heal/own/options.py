"""What might get a test past the step at which it stopped: the control found again, or a part learned anew."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ....core.appmap import AppMap
from ....core.moves import Target
from ....core.repairs import Repair
from ....core.results import Outcome
from ....core.rulings import Ruling
from ....core.sightings import Miss, key_of
from ....sensors.support.items import MARKER
from ...engine.locators import Written, locators_in
from ..edits import between, lines_of
from .bench import Bench, Case, Draft
from .grafting import counterpart, still_called
from .parts import Part, parts_for, patched
from .refinding import refind
from .stops import Stop


@dataclass(frozen=True)
class Options:
    bench: Bench
    case: Case
    outcome: Outcome
    draft: Draft
    ruling: Ruling | None

    @property
    def parts(self) -> list[Part]:
        """Those of the step, and of the action before it: what a check misses may have gone wrong there."""
        steps = self.case.scenario.steps[: len(self.outcome.steps)][::-1][:2]
        return parts_for((call for step in steps for call in step.calls), self.bench.app)

    def by_likeness(self) -> Iterator[Draft]:
        if not (miss := self.outcome.miss):
            return
        app, lost = self.bench.map_with(self.draft), key_of(miss.target)
        for part in dict.fromkeys([*self.parts, *self.case.parts(app)]):
            if path := self.bench.edited_page(part):
                yield from self._in_edited(path, part, miss)
            elif (places := [place for place, old in part.targets(app) if key_of(old) == lost]) and (
                found := self._refind(miss)
            ):
                new, reason = found
                swapped = patched(app, dict.fromkeys(places, new))
                yield self._with(self.draft, part, part.values(swapped), reason)

    def by_relearning(self, learned: AppMap) -> Iterator[Draft]:
        """Each part by itself, and then all of them together."""
        app, together, grafts = self.bench.map_with(self.draft), self.draft, 0
        for part in self._suspects(app):
            values = counterpart(part, self.bench.app, learned)
            if values is None or values == part.values(app):
                continue
            if path := self.bench.edited_page(part):
                reason = (
                    f"{path} has been edited, and its “{part.name}” has a new way. Delete it to have it written anew."
                )
                raise Stop("edited", reason)
            reason = f"Exploring again found another way for “{part.name}”."
            yield self._with(self.draft, part, values, reason)
            together, grafts = self._with(together, part, values, reason), grafts + 1
        if grafts > 1:
            yield together

    def _suspects(self, app: AppMap) -> list[Part]:
        """Where one control is known to be lost, only a part that holds it is to blame."""
        if miss := self.outcome.miss:
            lost = key_of(miss.target)
            holders = [p for p in self.parts if any(key_of(target) == lost for _, target in p.targets(app))]
            return (
                [*holders, *(part for part in self.parts if part.kind == "list" and part not in holders)]
                if holders
                else self.parts
            )
        return self.parts

    def _refind(self, miss: Miss) -> tuple[Target, str] | None:
        return refind(miss, self.ruling, self.bench.trial.config.target.avoid)

    def _in_edited(self, path: str, part: Part, miss: Miss) -> Iterator[Draft]:
        """Only the locator is replaced. All else that the person wrote stays."""
        original = self.bench.text(path)
        text = self.bench.files(self.draft).get(path, original)
        sites = [one for one in locators_in(text) if key_of(one.target) == key_of(miss.target)]
        if not sites or not (found := self._refind(miss) or self._as_learned(part, miss, text)):
            return
        new, reason = found
        for site in sites:
            mended = _replaced(
                text, site, self.bench.means.locator(new.model_copy(update={"scope": "page"}), site.root)
            )
            if "re.compile(" in mended and "import re" not in map(str.strip, lines_of(mended)):
                continue
            yield {**self.draft, path: self._repair(path, self.draft, reason, edits=between(path, original, mended))}

    def _as_learned(self, part: Part, miss: Miss, text: str) -> tuple[Target, str] | None:
        """An edit may be what broke it: then the file has fewer of one control that exploration learned."""
        generated = locators_in(self.bench.means.page_files(self.bench.app)[self.bench.edited_page(part)])
        dropped = Counter(key_of(one.target) for one in generated) - Counter(
            key_of(one.target) for one in locators_in(text)
        )
        own = {key_of(target) for _, target in part.targets(self.bench.app)} & set(dropped)
        there = [one for one in miss.candidates if key_of(one.target) in own]
        if len(there) != 1:
            return None
        return there[0].target, f"The {there[0].element} is what exploration learned here, and it is still there."

    def _with(self, draft: Draft, part: Part, values: list[Any], reason: str) -> Draft:
        ways = part.ways(still_called(part, self.bench.app, values))
        return {**draft, part.name: self._repair(part.name, draft, reason, ways=ways)}

    def _repair(self, key: str, draft: Draft, reason: str, **change: object) -> Repair:
        finding = MARKER.sub("…", f"{self.case.verdict.id}: {self.outcome.where}.")
        if earlier := draft.get(key):
            finding, reason = f"{earlier.finding} {finding}", f"{earlier.reason} {reason}"
        return Repair.model_validate(
            change | {"part": key, "tests": [], "finding": finding, "reason": reason, "proof": ""}
        )


def _replaced(text: str, site: Written, source: str) -> str:
    """The syntax tree counts columns in bytes, and not the mark that may start a file."""
    body, node = text.removeprefix("\ufeff"), site.node
    lines = [line.encode() for line in lines_of(body)]
    last = node.end_lineno or node.lineno
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[last - 1][node.end_col_offset :] + b"".join(lines[last:])
    return text.removesuffix(body) + before.decode() + source + after.decode()
