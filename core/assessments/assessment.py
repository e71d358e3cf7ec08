"""An assessment is what comes of playing its ledger. A new line is held to the same rules as the old ones."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from ..errors import InputError, RefusedError, SurveyorError
from ..words import counted, some_of
from .deltas import Add, Argument, Delta, Voice
from .events import Abort, Appraise, Decide, Deliberate, Entry, Judge, Phase, Predict, Revise, Start, Survey
from .inventory import Inventory, Touch
from .signals import Advice, Signals, Tally, advise, measure

MIN_REASON = 12
MAX_NAMED = 200
"""Of the ungraded units in a message. Its details have them all."""
_FIRST_PASS: tuple[Phase, ...] = ("predict", "survey", "appraise", "deliberate", "revise", "judge", "decide")
_LATER_PASSES: tuple[Phase, ...] = ("predict", "deliberate", "revise", "judge", "decide")

State = Literal["open", "stopped", "aborted"]


@dataclass
class Pass:
    number: int
    prediction: Predict | None = None
    arguments: list[tuple[str, Argument]] = field(default_factory=list)
    """Each with its author, as are the deltas."""
    skipped: str = ""
    deltas: list[tuple[str, Delta]] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    signals: Signals | None = None
    advice: Advice | None = None
    decision: Decide | None = None

    @property
    def voices(self) -> set[Voice]:
        return {argument.voice for _, argument in self.arguments}

    @property
    def is_overridden(self) -> bool:
        if not (self.advice and self.decision):
            return False
        return self.decision.choice != ("continue" if self.advice.verdict == "blocked" else self.advice.verdict)


class Assessment:
    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        if not isinstance(start := entries[0].event, Start):
            raise RefusedError("out_of_order", f"{name} was never started.")
        self.name, self.start, self.lens = name, start, start.lens
        self.inventory = Inventory(start.lens.dimensions)
        self.passes = [Pass(1)]
        self.state: State = "open"
        self.owed: Phase | None = "predict"
        self.aborted_because = ""
        self.touched = entries[0].at
        for entry in entries[1:]:
            self.take(entry)

    @property
    def now(self) -> Pass:
        return self.passes[-1]

    @property
    def outcome(self) -> str:
        if self.state != "stopped" or not self.now.advice:
            return self.state
        return "overridden" if self.now.is_overridden else self.now.advice.basis

    def command(self, name: str) -> str:
        return f"surveyor assess {name} {shlex.quote(self.name)}"

    @property
    def next(self) -> str:
        advised = "stop" if self.now.advice and self.now.advice.verdict == "stop" else "continue"
        reason = " --reason TEXT" * bool(self.now.advice and self.now.advice.verdict == "escalate")
        match self.owed:
            case None:
                return self.command("apply" if self.state == "stopped" else "report")
            case "predict":
                return f"{self.command('predict')} --churn NUMBER"
            case "judge":
                return self.command("judge")
            case "decide":
                return f"{self.command('decide')} --{advised}{reason}"
            case phase:
                return f"{self.command(phase)} --from FILE"

    def require(self, kind: str) -> None:
        """That an event of this kind may come now."""
        if self.state != "open":
            message = f"{self.name} is {self.state}. It can be read, and not changed."
            raise RefusedError("assessment_closed", message, then=self.command("report"), state=self.state)
        if kind not in ("abort", self.owed):
            hint = " Only the first pass has it: use deltas." * (self.now.number > 1 and kind not in _LATER_PASSES)
            message = f"{self.name} owes {self.owed} in pass {self.now.number}, and not {kind}.{hint}"
            raise RefusedError("out_of_order", message, then=self.next, owed=self.owed)

    def take(self, entry: Entry) -> None:
        """If this raises, a batch may be applied in part, and the assessment must be thrown away."""
        self.require((event := entry.event).kind)
        touch, self.touched = Touch(by=entry.by, in_pass=self.now.number), entry.at
        match event:
            case Predict():
                self.now.prediction = event
            case Survey():
                self._survey(event, touch)
            case Appraise():
                for number, grade in enumerate(event.findings, 1):
                    with self._item(number):
                        self.inventory.grade(grade, touch)
            case Deliberate():
                self._deliberate(event, entry.by)
            case Revise():
                self._revise(event, touch)
            case Judge():
                self._judge()
            case Decide():
                self._decide(event)
            case Abort():
                self.state, self.aborted_because = "aborted", event.reason
        if not getattr(event, "more", False):
            self._move_on()

    def _move_on(self) -> None:
        if self.state != "open":
            self.owed = None
        elif self.owed == "decide":
            self.passes.append(Pass(self.now.number + 1))
            self.owed = "predict"
        else:
            phases = _FIRST_PASS if self.now.number == 1 else _LATER_PASSES
            self.owed = phases[phases.index(self.owed) + 1]

    @contextmanager
    def _item(self, number: int) -> Iterator[None]:
        try:
            yield
        except SurveyorError as error:
            message = f"Item {number}: {error.message} Nothing of the batch was applied."
            raise type(error)(error.code, message, then=self.next, item=number, **error.details) from None

    def _survey(self, event: Survey, touch: Touch) -> None:
        for number, listing in enumerate(event.units, 1):
            with self._item(number):
                self.inventory.enlist(listing, touch)
        if not self.inventory.units:
            raise InputError("empty_inventory", f"List at least one {self.lens.unit}.", then=self.next)

    def _deliberate(self, event: Deliberate, by: str) -> None:
        self.now.arguments += [(by, argument) for argument in event.voices]
        self.now.skipped = event.skipped
        if not (self.now.arguments or event.skipped):
            message = "No voice has argued, and skipping deliberation needs a reason."
            raise InputError("reason_needed", message, then=f"{self.command('deliberate')} --skip REASON")

    def _revise(self, event: Revise, touch: Touch) -> None:
        tally = self.now.tally
        for number, delta in enumerate(event.deltas, 1):
            with self._item(number):
                tally.reversals += self.inventory.apply(delta, touch.model_copy(update={"reason": delta.reason}))
            tally.deltas += 1
            tally.adds += isinstance(delta, Add)
            self.now.deltas.append((touch.by, delta))

    def _judge(self) -> None:
        now, earlier = self.now, [one.signals for one in self.passes if one.signals]
        assert now.prediction
        before = earlier[-1] if earlier else None
        now.signals = measure(self.inventory, now.tally, len(now.voices), now.prediction.churn, before)
        now.advice = advise([*earlier, now.signals], self.start.min_passes, self.start.max_passes)

    def _decide(self, event: Decide) -> None:
        if event.choice == "stop":
            self._require_coverage()
            self.state = "stopped"
        self.now.decision, advice = event, self.now.advice
        if advice and self.now.is_overridden and len(" ".join(event.reason.split())) < MIN_REASON:
            message = f"The advice is {advice.verdict}. To {event.choice} takes a reason of {MIN_REASON} characters."
            raise InputError("reason_needed", message, then=f"{self.command('decide')} --{event.choice} --reason TEXT")

    def _require_coverage(self) -> None:
        if (coverage := self.inventory.coverage).share < 1:
            ungraded = coverage.ungraded
            cause = f"{counted(len(ungraded), 'unit')} ungraded: {some_of(ungraded, MAX_NAMED)}"
            message = f"{self.name} cannot stop with {cause if ungraded else 'no unit left to count'}."
            message += " Go on and grade in `revise`, or abort."
            raise RefusedError("coverage_incomplete", message, then=self.next, ungraded=ungraded)
