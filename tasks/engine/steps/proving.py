"""The proof of written steps. Only a trial shows which of them write, so the sabotage is chosen after it.

Two things are owed. Each check must go red under some sabotage. And each action that checks follow must be noticed:
if it wrote, a lasting check goes red when the write is swallowed. So "I press Save, and see the heading" stays
unproved, although the heading can be concealed. Each debt has a few candidates, tried in turn until one pays it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ....core.assets import Proof
from ....core.results import Outcome
from ....core.scenarios import SabotageKind, Scenario, Step
from ....sensors.support.journeys import LED_ON
from ....sensors.support.steps import Job
from ....sensors.support.values import PLACEHOLDER
from ..proof import TRIALS, Conclusion, conclude_trials, doubt_in
from .phrasing import sounds_like
from .placeholders import has_placeholder

_TRIES = 3
_REFUSING = ("absence", "error", "count", "state")
"""The checks that can show that an input was refused."""
Tampering = tuple[SabotageKind, int]


@dataclass
class _Debt:
    candidates: list[tuple[Tampering, list[int]]]
    """Each sabotage that could pay it, with the checks of which one must then go red."""
    reason: str


def _is_success_message(check: Step) -> bool:
    """An application that stores nothing can say "saved" too."""
    return check.sense == "message" and sounds_like(str(check.calls[-1].args.get("text", ""))) == "message"


def _permitted_stop(job: Job, outcome: Outcome) -> str:
    """If the actor who stood in was stopped too, that is why the checks saw nothing."""
    for step in outcome.steps[job.step : job.step + 1]:
        if job.sabotage == "permit" and step.status == "blocked":
            return f"At “{step.text}”, a permitted actor was stopped too: {step.stopped_by}"
    return ""


class WrittenProof:
    def __init__(self, scenario: Scenario) -> None:
        self._steps = scenario.steps
        self._wrote: set[int] = set()
        self._led_on: set[int] = set()
        self._asked: list[Job] = []
        self._red: dict[Tampering, set[int]] = {}
        self._debts: list[_Debt] = []
        self._stop = ""
        self.conclusion: Conclusion | None = None

    def next_jobs(self, outcomes: list[Outcome]) -> list[Job]:
        """Takes the outcomes of the jobs that it last gave. When it gives none, there is a `conclusion`."""
        if not self._asked:
            self._asked = [Job() for _ in range(TRIALS)]
            return self._asked
        if self._debts and (doubt := doubt_in(outcomes)):
            self.conclusion = doubt
            return []
        if self._debts:
            for job, outcome in zip(self._asked, outcomes, strict=True):
                red = {index for index, seen in enumerate(outcome.steps) if seen.status == "red"}
                self._red[job.sabotage, job.step] = red  # pyright: ignore[reportArgumentType]
                self._stop = _permitted_stop(job, outcome) or self._stop
        elif ended := conclude_trials(outcomes):
            self.conclusion = ended
            return []
        elif len(seen := outcomes[0].steps) < len(self._steps):
            self.conclusion = Conclusion(state="unproved", reason="Its test ends before its written steps do")
            return []
        else:
            self._wrote = {i for i, step in enumerate(self._steps) if seen[i].wrote or step.open_to == ["swallow"]}
            self._led_on = {index for index in self._wrote if LED_ON in seen[index].seen}
            self._debts = [debt for part in self._parts() for debt in self._debts_of(part)]
        unpaid = [(debt, self._untried(debt)) for debt in self._debts if not self._payment(debt)]
        if hopeless := next((debt for debt, untried in unpaid if not untried), None):
            self.conclusion = Conclusion(state="unproved", reason=self._stop or hopeless.reason)
        elif not unpaid:
            self.conclusion = Conclusion(state="proved", proofs=self._proofs())
        wanted = [] if self.conclusion else dict.fromkeys(untried[0] for _, untried in unpaid)
        self._asked = [Job(kind, step, self._reach((kind, step))) for kind, step in wanted]
        return self._asked

    def _untried(self, debt: _Debt) -> list[Tampering]:
        return [tampering for tampering, _ in debt.candidates if tampering not in self._red]

    def _payment(self, debt: _Debt) -> tuple[Tampering, list[int]] | None:
        paid = ((one, [c for c in checks if c in self._red.get(one, ())]) for one, checks in debt.candidates)
        return next((payment for payment in paid if payment[1]), None)

    def _reach(self, tampering: Tampering) -> int:
        return max(max(checks) for debt in self._debts for one, checks in debt.candidates if one == tampering)

    def _proofs(self) -> list[Proof]:
        noticed: dict[Tampering, set[int]] = {}
        for tampering, checks in filter(None, map(self._payment, self._debts)):
            noticed.setdefault(tampering, set()).update(checks)
        return [
            Proof(
                sabotage=kind,
                step=self._steps[step].text,
                checks=[self._steps[c].text for c in sorted(checks)],
                write=step if kind == "swallow" and "skip" in self._steps[step].open_to else None,
            )
            for (kind, step), checks in noticed.items()
        ]

    def _parts(self) -> list[range]:
        starts = [index for index, step in enumerate(self._steps) if step.calls[0].do == "begin"]
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(self._steps)], strict=True)]

    def _debts_of(self, part: range) -> Iterator[_Debt]:
        steps = self._steps
        played = [index for index in part if steps[index].role != "control"]
        runs = [list(run) for _, run in groupby(played, key=lambda index: steps[index].role == "then")]
        runs = [[], *runs] if steps[runs[0][0]].role == "then" else runs
        causes: list[Tampering] = []
        for before, checks in zip(runs[::2], runs[1::2], strict=True):
            acts = [index for index in before if steps[index].role != "given"]
            # Where the checks follow no action but opening a page, they are about what was done before that.
            causes = self._causes(acts) or causes or self._causes([i for i in before if i in self._wrote])
            yield from self._action_debt(part, before, acts, checks)
            concealed = next((index for index in checks if "conceal" in steps[index].open_to), -1)
            for index in checks:
                yield self._check_debt(index, causes, concealed)

    def _causes(self, acts: list[int]) -> list[Tampering]:
        """The sabotages of these actions, the most telling first."""

        def open_to(kind: SabotageKind, among: list[int]) -> list[Tampering]:
            able = [index for index in reversed(among) if kind in self._steps[index].open_to]
            return [(kind, index) for index in able[:_TRIES]]

        writes = [index for index in acts if index in self._wrote]
        last: list[Tampering] = [("swallow", index) for index in writes[-1:]]
        after = [index for index in acts if not writes or index > writes[-1]]
        since = [index for index in acts if len(writes) < 2 or index > writes[-2]]
        suspect = sorted(since, key=self._looks_wrong)
        return open_to("permit", acts)[:1] + last + open_to("skip", after) + open_to("substitute", suspect)

    def _looks_wrong(self, index: int) -> bool:
        """Whether a step enters nothing, a value of a set length, or one that was entered before."""
        values = [[str(call.args.get("value", "-")) for call in step.calls][-1] for step in self._steps[: index + 1]]
        return not values[-1].strip() or ":" in values[-1] or values[-1] in values[:-1]

    def _action_debt(self, part: range, before: list[int], acts: list[int], checks: list[int]) -> Iterator[_Debt]:
        steps = self._steps
        browser = [index for index in before if any(call.do in ("act", "try") for call in steps[index].calls)]
        if any(steps[index].broken_by for index in checks) and not self._causes([i for i in browser if i in acts]):
            return  # Planned checks of planned actions name their own sabotage.
        if not self._causes(acts):
            own = any(has_placeholder(said) for i in checks for call in steps[i].calls for said in call.args.values())
            senses = {steps[index].sense for index in checks}
            acts = [index for index in browser if index in self._wrote] if own or not acts else []
            if not acts or senses & {"refusal", "absence"}:
                return
        writes = [index for index in acts if index in self._wrote]
        # A write may be read back further on, up to the next one.
        end = next((index for index in part if index > checks[-1] and index in self._wrote), part.stop)
        later = [index for index in range(checks[0], end) if steps[index].role == "then"] if writes else checks
        lasting = [index for index in later if writes and self._is_evidence(index, writes[-1], acts)]
        telling = [index for index in later if not _is_success_message(steps[index])]
        candidates: list[tuple[Tampering, list[int]]] = []
        for kind, index in self._causes(acts):
            if kind == "substitute":
                candidates.append(((kind, index), [c for c in later if steps[c].sense in (None, *_REFUSING)]))
            elif kind != "skip" or not writes:
                candidates.append(((kind, index), lasting if writes else telling))
        if writes and steps[writes[-1]].role == "given":
            candidates.extend((("swallow", index), lasting) for index in writes[-2 : -_TRIES - 1 : -1])
        elif writes:
            candidates.append((("skip", writes[-1]), [index for index in later if steps[index].sense == "view"]))
        text = steps[(writes or [index for index in acts if steps[index].open_to])[-1]].text
        reason = (
            f"No check notices when the write in “{text}” is lost, and a message is no evidence. "
            "Go to a page that shows what it stored, and check that"
            if writes
            else f"No check notices when “{text}” is left out, and a message is no evidence. Check what it changes"
        )
        yield _Debt([candidate for candidate in candidates if candidate[1]], reason)

    def _is_evidence(self, check: int, write: int, acts: list[int]) -> bool:
        """Whether the check, if it goes red without the write, speaks of the write.

        A swallowed write leads nowhere, so all that stands on the next page is missed, whether it was stored or not.
        """
        steps = self._steps
        if steps[check].sense not in ("presence", "state") or write not in self._led_on:
            return steps[check].sense not in ("message", "view")
        if any(call.args.get("method") == "go" for step in steps[write + 1 : check + 1] for call in step.calls):
            return True
        entered = [str(call.args.get(key, "")) for i in acts for call in steps[i].calls for key in ("value", "file")]
        sought = [str(steps[check].calls[-1].args.get(key, "")) for key in ("text", "value", "name")]
        names = {found["name"] for text in entered for found in PLACEHOLDER.finditer(text)}
        return any(
            text in entered or names & {f["name"] for f in PLACEHOLDER.finditer(text)} for text in sought if text
        )

    def _check_debt(self, index: int, causes: list[Tampering], concealed: int) -> _Debt:
        step = self._steps[index]
        reason = f"The check “{step.text}” stayed green under every sabotage, so it may hold whatever happens"
        if step.broken_by:
            return _Debt([((step.broken_by.kind, step.broken_by.step), [index])], reason)
        own: list[Tampering] = [(kind, concealed if kind == "conceal" else index) for kind in step.open_to]
        fitting = [cause for cause in causes if cause[0] != "substitute" or step.sense in _REFUSING]
        # The first cause is mostly tried anyway, for the action's sake.
        ordered = (
            [*fitting, *own] if step.sense == "absence" and len(own) < 2 else [*fitting[:1], *own[::-1], *fitting[1:]]
        )
        return _Debt([(tampering, [index]) for tampering in ordered], reason)
