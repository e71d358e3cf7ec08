"""The project's own limits, over all that no waiver leaves out."""

import shlex
from datetime import date
from fractions import Fraction

from ....core.gate import Check, GateConfig, Subject, Waiver, Waiving
from ....core.shares import percent
from ....core.words import counted, some_of
from .recount import Recount, Standing


class Thresholds:
    def __init__(self, config: GateConfig, recount: Recount, today: date) -> None:
        self._config, self._recount = config, recount
        self._standings = {one.id: one for one in (*recount.requirements, *recount.declared, *recount.checks)}
        self.waivers = [self._weigh(waiver, today) for waiver in config.waivers]
        self._waived = {one.waiver.id for one in self.waivers if one.state == "applied"}

    def _weigh(self, waiver: Waiver, today: date) -> Waiving:
        standing = self._standings.get(waiver.id)
        if standing is None and waiver.id not in self._recount.findings:
            return Waiving(waiver=waiver, state="unknown")
        if standing and standing.determination == "verified":
            return Waiving(waiver=waiver, state="unneeded")
        if waiver.id in self._recount.protected:
            return Waiving(waiver=waiver, state="protected")
        if waiver.until < today:
            return Waiving(waiver=waiver, state="expired")
        hides_a_defect = standing and standing.is_failing and not waiver.even_if_failed
        return Waiving(waiver=waiver, state="failed" if hides_a_defect else "applied")

    def checks(self) -> list[Check]:
        config, everything = self._config, self._recount.requirements
        sensed = self._recount.checks
        risky = [one for one in everything if one.is_high_risk]
        failed, lost = [o.id for o in everything if o.is_failing], [o.id for o in everything if o.is_regression]
        failures = self._at_most("failed", failed, "failed requirement", config.max_failed)
        if unmended := [name for name in failures.ids if self._standings[name].determination != "failed"]:
            failures.message += f" That counts {some_of(unmended)}, which failed when last put to the test."
        checks = [
            failures,
            self._at_most("regressions", lost, "regression", config.max_regressions),
            *[self._at_least("verified", everything, "requirement", config.min_verified)] * bool(everything),
            *[self._at_least("high_risk", risky, "high-risk requirement", config.min_verified_high_risk)] * bool(risky),
            *self._declared(),
            *[self._at_least("checks", sensed, "sensor check", 100)] * bool(sensed),
            self._at_most("findings", self._recount.findings, "serious finding", config.max_findings),
        ]
        is_empty = all(one.determination != "verified" for one in self._standings.values())
        if is_empty and all(check.held for check in checks):
            checks.append(Check(name="verified", held=False, message="Nothing is verified.", command="surveyor verify"))
        return checks

    def _declared(self) -> list[Check]:
        declared = self._recount.declared
        altered = [one.id for one in self._recount.run.breaches if one.kind == "invariant_changed"]
        checks = [self._at_least("declared", declared, "declared check", 100)] * bool(declared)
        message = f"The protected invariant {some_of(altered)} was changed, and nobody has accepted that."
        change = Check(name="declared", held=False, message=message, ids=altered, command="surveyor usecases")
        return checks + [change] * bool(altered)

    def _at_most(self, name: Subject, found: list[str], noun: str, limit: int) -> Check:
        ids = [one for one in found if one not in self._waived]
        besides = f", besides {len(found) - len(ids)} waived" * (len(ids) < len(found))
        allowed = f"at most {limit} may stand" if limit else "none may stand"
        message = f"{counted(len(ids), noun)}: {some_of(ids)}{besides}; {allowed}." if ids else f"No {noun}{besides}."
        return _check(name, message, ids, held=len(ids) <= limit)

    def _at_least(self, name: Subject, standings: list[Standing], noun: str, share: float) -> Check:
        """The share that it shows is of them all, so that no waiver makes it look like 100%."""
        left = [one.id for one in standings if one.determination != "verified" and one.id not in self._waived]
        part, whole = sum(one.determination == "verified" for one in standings), len(standings)
        waived = whole - part - len(left)
        besides, rest = (f", and {waived} waived", " of the rest") if waived else ("", "")
        message = f"{part} of {counted(whole, noun)} verified ({percent(part, whole)}){besides}; "
        message += f"{share:.10g}%{rest} are required."
        return _check(name, message, left, held=part * 100 >= Fraction(str(share)) * (whole - waived))


def _check(name: Subject, message: str, ids: list[str], *, held: bool) -> Check:
    commands = {"declared": "surveyor usecases", "findings": "surveyor replay {}", "checks": "surveyor run"}
    command = commands.get(name, "surveyor explain {}")
    return Check(
        name=name, held=held, message=message, ids=ids, command="" if held else command.format(shlex.quote(ids[0]))
    )
