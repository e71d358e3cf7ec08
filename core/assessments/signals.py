"""How a pass is measured, and the advice that follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..record import Record
from ..words import counted
from .inventory import Inventory

MAX_THRASH = 0.25
CALM_NOVELTY = 0.05
CALM_CHURN = 0.10
STALLED_CHURN = 0.02
STALLED_PASSES = 2
SURE = 0.5
ENOUGH_VOICES = 3

Verdict = Literal["blocked", "continue", "escalate", "stop"]
Basis = Literal["coverage", "minimum", "thrash", "unsettled", "converged", "perseveration", "budget", "moving"]


@dataclass
class Tally:
    """Of one pass's deltas."""

    deltas: int = 0
    adds: int = 0
    reversals: int = 0


class Signals(Record):
    coverage: float
    novelty: float | None = None
    churn: float | None = None
    thrash: float | None = None
    surprise: float | None = None
    stall: int = 0
    confidence_floor: float
    voices: int

    @property
    def doubt(self) -> str:
        """What keeps the pass from being settled, if anything does."""
        if self.confidence_floor:
            return f"a finding that must be fixed has a confidence below {SURE}"
        return f"{counted(self.voices, 'voice')} argued, and it takes {ENOUGH_VOICES}" * (self.voices < ENOUGH_VOICES)

    @property
    def is_calm(self) -> bool:
        if self.novelty is None or self.churn is None:
            return False
        return self.novelty < CALM_NOVELTY and self.churn < CALM_CHURN and not self.doubt


class Advice(Record):
    verdict: Verdict
    basis: Basis
    reason: str


def measure(inventory: Inventory, tally: Tally, voices: int, predicted: float, before: Signals | None) -> Signals:
    live = inventory.live
    musts = [finding for finding in live if (finding.severity, finding.status) == ("must", "open")]
    unsure = sum(finding.confidence < SURE for finding in musts)
    signals = Signals(coverage=inventory.coverage.share, confidence_floor=_per(unsure, len(musts)), voices=voices)
    if before:
        signals.novelty = _per(tally.adds, len(live))
        signals.churn = _per(tally.deltas, len(live))
        signals.thrash = _per(tally.reversals, tally.deltas)
        signals.surprise = abs(predicted - signals.churn)
        signals.stall = before.stall + 1 if signals.churn < STALLED_CHURN else 0
    return signals


def _per(part: int, whole: int) -> float:
    return part / max(whole, 1)


def advise(passes: Sequence[Signals], min_passes: int, max_passes: int) -> Advice:
    """On the last of the passes. The first rule that matches gives it."""
    now, number = passes[-1], len(passes)
    is_last, is_stalled = number >= max_passes, now.stall >= STALLED_PASSES
    spent, still = f"All {counted(max_passes, 'pass')} are spent", f"Next to nothing has changed in {now.stall} passes"
    rules: list[tuple[object, Verdict, Basis, str]] = [
        (now.coverage < 1, "blocked", "coverage", "Not everything is graded"),
        (number < min_passes, "continue", "minimum", f"It takes at least {min_passes} passes"),
        ((now.thrash or 0) > MAX_THRASH, "escalate", "thrash", "Too many deltas undo earlier ones"),
        (now.doubt and is_last, "stop", "budget", f"{spent}, although {now.doubt}"),
        (now.doubt and is_stalled, "escalate", "unsettled", f"{still}, although {now.doubt}"),
        (now.doubt, "continue", "unsettled", f"It is not settled: {now.doubt}"),
        (number > 1 and now.is_calm and passes[-2].is_calm, "stop", "converged", "Two passes in a row changed little"),
        (is_stalled, "stop", "perseveration", f"{still}, and it has not converged"),
        (is_last, "stop", "budget", spent),
        (True, "continue", "moving", "It has not yet had two calm passes in a row"),
    ]
    return next(Advice(verdict=verdict, basis=basis, reason=f"{why}.") for met, verdict, basis, why in rules if met)
