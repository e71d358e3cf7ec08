"""Which repairs count. Each must mend a test that is then proved anew, hide no defect, and break no other test."""

from dataclasses import dataclass, field

from ....core.rulings import Rulings
from ...engine.proof import Conclusion
from .bench import Bench, Case, Draft
from .stops import Stop


@dataclass
class Settlement:
    bench: Bench
    rulings: Rulings
    draft: Draft
    mended: list[Case]
    stops: dict[str, Stop] = field(default_factory=dict)
    proofs: dict[str, Conclusion] = field(default_factory=dict)
    """By test: for the mended ones, and for the others whose files the repairs change."""

    def settle(self) -> None:
        """Each round that does not end it drops a repair."""
        while not (self._hides_nothing() and self._all_serve() and self._breaks_nothing()):
            self.proofs.clear()

    def account_for(self, adrift: list[Case]) -> None:
        """A test that has never passed is as well as it can be once it reaches its red check again."""
        never_passed = [case for case in adrift if case.asset.state == "red"]
        for case, outcome in zip(never_passed, self.bench.attempt(self.draft, *never_passed), strict=True):
            if outcome.status == "red":
                self.stops.pop(case.test, None)

    def served_by(self, key: str) -> list[Case]:
        return [case for case in self.mended if key in self._keys(case)]

    def _keys(self, case: Case) -> list[str]:
        return case.leans_on(self.draft, self.bench.app)

    def _drop(self, keys: list[str], stop: Stop) -> None:
        for case in {case.test: case for key in keys for case in self.served_by(key)}.values():
            self.stops[case.test] = stop
            self.mended.remove(case)
        self.draft = {key: repair for key, repair in self.draft.items() if key not in keys}

    def _hides_nothing(self) -> bool:
        failing = [case for case in self.bench.cases if case.outcome.status == "red" and self._keys(case)]
        for case, outcome in zip(failing, self.bench.attempt(self.draft, *failing), strict=True):
            ruling = self.rulings.on(case.verdict)
            if outcome.status == "red" or (ruling and ruling.answer == "implementation"):
                continue
            keys, name = self._keys(case), case.verdict.id
            went = "passes" if outcome.status == "passed" else "says nothing"
            reason = f"{name} fails the old way, and {went} with the new way for “{keys[0]}”."
            self.stops[case.test] = Stop("meaning", reason, ("implementation", "defect"))
            self._drop(keys, Stop("meaning", f"Its repair would hide a defect: {reason}"))
            return False
        return True

    def _all_serve(self) -> bool:
        conclusions = self.bench.prove(self.draft, self.mended)
        for case in list(self.mended):
            if (conclusion := conclusions[case.test]).state == "proved":
                self.proofs[case.test] = conclusion
            else:
                self.mended.remove(case)
                self.stops[case.test] = Stop("unproved", f"The repaired test could not be proved. {conclusion.reason}.")
        idle = [key for key in self.draft if not self.served_by(key)]
        self.draft = {key: repair for key, repair in self.draft.items() if key not in idle}
        return not idle

    def _breaks_nothing(self) -> bool:
        """A passing test that goes through a repair is proved again. One that only shares its file must still pass."""
        self.bench.lay(self.draft)
        passing = [c for c in self.bench.cases if c.outcome.status == "passed" and c.asset.state == "proved"]
        sharing = [case for case in passing if self.bench.is_touched(case)]
        beside = [case for case in sharing if not self._keys(case)]
        conclusions = {
            case.test: Conclusion(state="proved", proofs=case.asset.proofs)
            for case, outcome in zip(beside, self.bench.attempt(self.draft, *beside), strict=True)
            if outcome.status == "passed"
        }
        conclusions |= self.bench.prove(self.draft, [case for case in sharing if case.test not in conclusions])
        # One bad trial may be chance.
        conclusions |= self.bench.prove(self.draft, [c for c in sharing if conclusions[c.test].state != "proved"])
        for case in sharing:
            if (conclusion := conclusions[case.test]).state == "proved":
                self.proofs[case.test] = conclusion
            elif keys := self._keys(case):
                self._drop(keys, Stop("unproved", f"Its repair would break {case.verdict.id}. {conclusion.reason}."))
                return False
            else:
                reason = f"It shares a repaired file, and could not be proved again. {conclusion.reason}."
                self.stops[case.test] = Stop("unproved", reason)
        return True
