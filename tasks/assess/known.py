"""What Surveyor knows for a lens by itself, and the deltas that bring an assessment up to date with it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...core.appmap import VISITOR, AppMap, Screen
from ...core.assessments.deltas import Add, Change, Delete, Delta, Edit, Grade, Listing, UnitAdd
from ...core.assessments.events import SURVEYOR
from ...core.assessments.inventory import Finding, Inventory
from ...core.assessments.texts import as_label
from ...core.errors import InputError
from ...core.files import read_text
from ...sensors.support.secrecy import without_tokens

_SIGN_IN = "sign-in"
_AGAIN = "Measured again, with another result."


@dataclass
class Known:
    units: list[Listing] = field(default_factory=list)
    measures: dict[str, Callable[[], Iterable[Grade]]] = field(default_factory=dict)
    """By dimension. Each is called only when its grades can be recorded."""
    texts: dict[str, str] = field(default_factory=dict)
    """What there is to read of a unit that is no file."""
    files: Mapping[str, Path] = field(default_factory=dict)
    """All that may be shown to a model. A reviewer's path may name a file of secrets."""

    def text_of(self, unit: Listing) -> str:
        try:
            texts = [f"{path}:\n{read_text(self.files[path])}" for path in unit.paths if path in self.files]
        except InputError:
            return ""
        return self.texts.get(unit.id) or "\n".join(texts)

    def missing_from(self, inventory: Inventory) -> list[Listing]:
        return [unit for unit in self.units if unit.id not in inventory.units]


def listed(name: str, title: str = "", path: str = "") -> Listing:
    return Listing(id=as_label(name), title=as_label(title) or None, paths=[as_label(path)] * bool(path))


def screens_of(app: AppMap) -> dict[str, Screen]:
    """Those that an address leads to."""
    screens = {as_label(f"/{without_tokens(screen.address)}"): screen for screen in app.screens}
    if app.sign_in and app.sign_in.has_form and [move.do for move in app.sign_in.reach] == ["open"]:
        screens[_SIGN_IN] = Screen(address=app.sign_in.reach[0].text, names=["Signing in"], actors=[VISITOR])
    return screens


def screen_units(app: AppMap) -> Iterator[Listing]:
    """Also those that exploration saw only on the way through a record of its own."""
    screens = screens_of(app)
    yield from (listed(name, next(iter(screen.names), "")) for name, screen in screens.items())
    if app.sign_in and app.sign_in.has_form and _SIGN_IN not in screens:
        yield listed(_SIGN_IN, "Signing in")
    named = {name for screen in app.screens for name in screen.names}
    for entity in app.entities:
        pages = [page.name for page in entity.pages if page.name not in named]
        if entity.delete and entity.delete.confirmation is not None:
            pages.append("confirm deleting")
        yield from (listed(f"{entity.name}: {page}") for page in dict.fromkeys(pages))


def enlisting(units: Iterable[Listing]) -> list[Delta]:
    return [UnitAdd(op="unit-add", reason="Surveyor knows it, and it was not listed.", **dict(one)) for one in units]


def remeasuring(inventory: Inventory, measured: Mapping[str, list[Grade]]) -> Iterator[Delta]:
    """`measured` is by dimension. What a reviewer has made of a measurement stands while the measurement does."""
    own = {(one.unit, one.dimension): one for one in inventory.findings.values() if one.by == SURVEYOR}
    counted = {unit.id for unit in inventory.that_are("graded", "ungraded", "removed-ungraded")}
    now = {(one.unit, one.dimension): one for grades in measured.values() for one in grades if one.unit in counted}
    for key, grade in now.items():
        earlier = own.get(key)
        if earlier and _as_measured(earlier) == dict(grade) | {"status": "open"}:
            continue
        if earlier and earlier.is_live:
            yield from _updates(earlier, grade)
        else:
            yield Add(op="add", reason=_AGAIN if earlier else "Measured.", **dict(grade))
    for (unit, dimension), finding in own.items():
        if dimension in measured and unit in counted and finding.is_live and (unit, dimension) not in now:
            yield Delete(op="delete", finding=finding.id, reason="There is no longer any evidence for it.")


def _as_measured(finding: Finding) -> dict[str, Any]:
    return {name: value for touch in finding.history if touch.by == SURVEYOR for name, value in touch.values.items()}


def _updates(finding: Finding, grade: Grade) -> Iterator[Delta]:
    edit = Edit(op="edit", finding=finding.id, reason=_AGAIN, title=grade.title, evidence=grade.evidence)
    weights = grade.model_dump(include={"score", "severity", "confidence"})
    change = Change(op="change", finding=finding.id, reason=_AGAIN, status="open", **weights)
    return (one for one in (edit, change) if any(getattr(finding, name) != value for name, value in one.values.items()))
