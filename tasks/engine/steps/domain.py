"""Domain steps: those that Surveyor itself writes, and sentences that its grammar reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ....core.appmap import VISITOR
from ....core.scenarios import Call, SabotageKind, Scenario, Step
from ....core.written import WrittenStep
from ..planning.script import Draft, Sample, Script
from ..planning.vocabulary import NoPath, Vocabulary

_ARRIVALS = ("arrive", "signed_in", "account_signed_in", "stand_in")
_MAKINGS = ("sample", "change", "emptied")


@dataclass
class Borrowed:
    """A planned step, with one actor put in place of another if the written step names a different one."""

    plan: Scenario
    index: int
    swap: dict[str, str]

    @property
    def step(self) -> Step:
        return self.plan.steps[self.index]

    @property
    def calls(self) -> list[Call]:
        def swapped(call: Call) -> Call:
            args = {k: self.swap.get(v, v) if isinstance(v, str) else v for k, v in call.args.items()}
            return call.model_copy(update={"actor": self.swap.get(call.actor, call.actor), "args": args})

        return [swapped(call) for call in self.step.calls]

    @property
    def made_before(self) -> set[str]:
        """The records that its plan had made by then."""
        return {call.record for step in self.plan.steps[: self.index] for call in step.calls if call.do in _MAKINGS}

    @property
    def sabotage(self) -> SabotageKind | None:
        broken = (step.broken_by for step in self.plan.steps if step.broken_by)
        return next((sabotage.kind for sabotage in broken if sabotage.step == self.index), None)


def borrow(text: str, plans: list[Scenario], words: Vocabulary, after: Borrowed | None) -> Borrowed | None:
    """The planned step that reads like this one. "It is shown" means what it meant after the step before it."""
    found = [
        Borrowed(plan, index, swap)
        for plan in plans
        for index, step in enumerate(plan.steps)
        for swap in _swaps(step.text, text, words)
    ]
    return min(
        found,
        key=lambda one: (bool(one.swap), not (after and one.plan is after.plan and one.index > after.index)),
        default=None,
    )


def _swaps(planned: str, written: str, words: Vocabulary) -> Iterator[dict[str, str]]:
    ours, theirs = (re.findall(r"[\w-]+", re.sub(r" \(.*?\)", "", text).lower()) for text in (planned, written))
    names = {name.lower(): name for name in words.actors}
    differing = {pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]}
    if len(ours) == len(theirs) and len(differing) <= 1 and all(word in names for pair in differing for word in pair):
        yield {names[old]: names[new] for old, new in differing}


class Domain:
    """Adds the domain steps of one scenario to its script."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._drafts: dict[tuple[str, int], Draft] = {}
        self._read = 0

    def add_borrowed(self, step: WrittenStep, borrowed: Borrowed) -> None:
        script, calls = self._script, borrowed.calls
        earlier = [call for draft in script.drafts for call in draft.calls]
        if all(call.do == "signed_in" and call in earlier for call in calls):
            return
        draft = Draft(borrowed.step.role, step.text, calls, borrowed.sabotage)
        for call in calls:
            self._account_for(call, draft, earlier, borrowed.made_before)
            earlier.append(call)
        script.drafts.append(draft)
        self._drafts[borrowed.plan.requirement, borrowed.index] = draft
        if broken := borrowed.step.broken_by:
            draft.broken_by = self._drafts.get((borrowed.plan.requirement, broken.step))
        if draft.role in ("when", "attempt"):
            script.act = draft

    def _account_for(self, call: Call, draft: Draft, earlier: list[Call], planned: set[str]) -> None:
        """Tell the script who and what the call brings in, so that other steps can speak of them."""
        script = self._script
        people = [call.actor, *(str(call.args[key]) for key in ("member", "permitted", "refused") if key in call.args)]
        if call.do in _ARRIVALS:
            script.mark_present(people.pop(0))
        for actor in filter(None, people):
            if actor in (VISITOR, *script.words.actors):
                script.present(actor)
            elif not any(one.actor == actor for one in earlier):
                raise NoPath(f"No earlier step has brought in the {actor}")
        script.actor = call.actor or script.actor
        made = {one.record for one in earlier if one.do in _MAKINGS}
        needed = [call.parent, str(call.args.get("old", "")), "" if call.do in _MAKINGS else call.record]
        if missing := next((name for name in needed if name in planned - made), ""):
            raise NoPath(f"No earlier step has added the {missing}")
        if call.do in _MAKINGS and call.record not in made:
            known = {sample.name: sample for sample in script.samples}
            sample = Sample(call.record, script.app.entity(call.entity), call.actor, known.get(call.parent), made=draft)
            script.name(call.record)
            script.samples.append(sample)
            script.entity = sample.entity

    def add_claims(self, count: int) -> None:
        """Act out the script's next claims."""
        for index in range(self._read, self._read + count):
            self._script.act_out(index)
        self._read += count


def sentence(steps: list[WrittenStep]) -> str:
    """Steps as the one sentence that the grammar would be given in a requirement."""
    clauses = [
        f"{'and' if before and before.mood == step.mood else step.mood} {step.text.rstrip('.')}"
        for before, step in zip([None, *steps], steps, strict=False)
    ]
    return ", ".join(clauses).removeprefix("then ")
