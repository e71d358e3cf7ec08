"""The units and their findings, what each delta does to them, and how much is covered.

A unit has no field that says whether it is graded. That follows from its findings, each time that it is asked.
"""

import difflib
from collections import defaultdict
from collections.abc import Collection
from typing import Any, Literal

from pydantic import Field

from ..errors import InputError, RefusedError
from ..record import Record
from .deltas import Add, Change, Delete, Delta, Edit, Grade, Listing, UnitAdd, UnitDelete, UnitEdit
from .events import SURVEYOR

MAX_UNITS = 10_000
_RECENT_PASSES = 2

Standing = Literal["graded", "ungraded", "appraised", "removed-ungraded", "phantom"]


class Touch(Record):
    """What somebody set in a unit or a finding, when, and why."""

    by: str
    in_pass: int
    reason: str = ""
    """None for what `survey` and `appraise` seeded."""
    values: dict[str, Any] = {}


class _Kept(Record):
    history: list[Touch] = Field(exclude=True)

    @property
    def by(self) -> str:
        return self.history[0].by


class Unit(Listing, _Kept):
    removed: str = ""
    """The reason."""
    phantom: Literal["", "verified-missing", "unverified"] = ""

    @property
    def paths_ever(self) -> list[str]:
        return list(dict.fromkeys(path for touch in self.history for path in touch.values.get("paths", ())))


class Finding(Grade, _Kept):
    id: str
    status: Literal["open", "resolved", "deferred", "retracted"] = "open"

    @property
    def is_live(self) -> bool:
        return self.status != "retracted"


class Coverage(Record):
    graded: int
    ungraded: list[str]

    @property
    def counted(self) -> int:
        return self.graded + len(self.ungraded)

    @property
    def share(self) -> float:
        """Nothing to look at is not everything looked at."""
        return self.graded / self.counted if self.counted else 0


class Inventory:
    def __init__(self, dimensions: Collection[str]) -> None:
        self._dimensions = dimensions
        self.units: dict[str, Unit] = {}
        self.findings: dict[str, Finding] = {}
        self._by_unit: defaultdict[str, list[Finding]] = defaultdict(list)

    def findings_on(self, unit: str) -> list[Finding]:
        return self._by_unit[unit]

    @property
    def live(self) -> list[Finding]:
        return [finding for finding in self.findings.values() if finding.is_live]

    def standing(self, unit: Unit) -> Standing:
        findings = self.findings_on(unit.id)
        if unit.phantom:
            return "phantom"
        if unit.removed:
            # One that Surveyor has found is real, so retracting its finding and deleting it must not leave it out.
            counting = [one for one in findings if one.is_live or unit.by != SURVEYOR]
            return "appraised" if counting else "removed-ungraded"
        return "graded" if any(finding.is_live for finding in findings) else "ungraded"

    def that_are(self, *standings: Standing) -> list[Unit]:
        return [unit for unit in self.units.values() if self.standing(unit) in standings]

    @property
    def coverage(self) -> Coverage:
        ungraded = self.that_are("ungraded", "removed-ungraded")
        return Coverage(graded=len(self.that_are("graded")), ungraded=[unit.id for unit in ungraded])

    def enlist(self, listing: Listing, touch: Touch) -> None:
        if listing.id in self.units:
            raise InputError("id_taken", f"The id {listing.id} has been given to a unit, and ids are never reused.")
        if len(self.units) >= MAX_UNITS:
            raise InputError("too_many_units", f"An assessment has at most {MAX_UNITS:,} units. Split it.")
        values = listing.model_dump(include=set(Listing.model_fields))
        self.units[listing.id] = Unit(**values, history=[touch.model_copy(update={"values": values})])

    def grade(self, grade: Grade, touch: Touch) -> None:
        if (standing := self.standing(self._unit(grade.unit))) in ("appraised", "phantom"):
            raise InputError("unknown_unit", f"The unit {grade.unit} has been deleted, as {standing}.")
        if grade.dimension not in self._dimensions:
            message = f"The lens has no dimension {grade.dimension}. It has {', '.join(self._dimensions)}."
            raise InputError("unknown_dimension", message)
        values: dict[str, Any] = grade.model_dump(include=set(Grade.model_fields)) | {"status": "open"}
        finding = Finding(
            **values, id=f"F{len(self.findings) + 1}", history=[touch.model_copy(update={"values": values})]
        )
        self.findings[finding.id] = finding
        self._by_unit[finding.unit].append(finding)

    def apply(self, delta: Delta, touch: Touch) -> bool:
        """True if the delta is a reversal."""
        match delta:
            case Add():
                earlier = [one for one in self.findings_on(delta.unit) if one.dimension == delta.dimension]
                self.grade(delta, touch)
                return any(not one.is_live for one in earlier)
            case Edit() | Change():
                return _update(self._finding(delta.finding), delta.values, touch)
            case Delete():
                _update(finding := self._finding(delta.finding), {"status": "retracted"}, touch)
                added = finding.history[0]
                return bool(added.reason) and touch.in_pass - added.in_pass <= _RECENT_PASSES
            case UnitAdd():
                self.enlist(delta, touch)
            case UnitEdit():
                return _update(self._present(delta.unit), delta.values, touch)
            case UnitDelete(phantom=True):
                self._disown(self._unit(delta.unit), delta.reason)
            case UnitDelete():
                self._present(delta.unit).removed = delta.reason
        return False

    def _disown(self, unit: Unit, reason: str) -> None:
        """All of a phantom claim that the ledger can settle. The disk is asked once, when the claim is made."""
        if self.standing(unit) != "removed-ungraded":
            self._present(unit.id)
        if unit.by == SURVEYOR:
            raise no_phantom(unit, "Surveyor found it, and listed it")
        if any(finding.is_live for finding in self.findings_on(unit.id)):
            raise no_phantom(unit, "a finding on it stands")
        was_edited = any("paths" in touch.values for touch in unit.history[1:])
        unit.removed = reason
        unit.phantom = "verified-missing" if len(unit.paths) == 1 and not was_edited else "unverified"

    def _unit(self, name: str) -> Unit:
        if name not in self.units:
            hint = "".join(f" Did you mean {one}?" for one in difflib.get_close_matches(name, self.units, n=1))
            raise InputError("unknown_unit", f"There is no unit {name}.{hint}")
        return self.units[name]

    def _present(self, name: str) -> Unit:
        if (unit := self._unit(name)).removed:
            raise InputError("unknown_unit", f"The unit {name} has been deleted.")
        return unit

    def _finding(self, name: str) -> Finding:
        if not (finding := self.findings.get(name.upper())):
            raise InputError("unknown_finding", f"There is no finding {name}.")
        if not finding.is_live:
            raise InputError("unknown_finding", f"{finding.id} has been retracted, and stays so. Add a new finding.")
        return finding


def no_phantom(unit: Unit, cause: str, then: str = "") -> RefusedError:
    return RefusedError("phantom_refused", f"{unit.id} is no phantom: {cause}. Grade it.", then=then, unit=unit.id)


def _update(kept: Unit | Finding, values: dict[str, Any], touch: Touch) -> bool:
    """True if a field gets a value that it has had before."""
    if not (new := {name: value for name, value in values.items() if getattr(kept, name) != value}):
        raise InputError("input_invalid", f"It changes nothing in {kept.id}.")
    restores = any(earlier.values.get(name) == value for earlier in kept.history for name, value in new.items())
    for name, value in new.items():
        setattr(kept, name, value)
    kept.history.append(touch.model_copy(update={"values": new}))
    return restores
