"""Declared use cases as scenarios, with the invariants checked after every action."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ....core.record import digest
from ....core.scenarios import Scenario
from ....core.sentences import Sentence, read_sentence
from ....core.usecases import Declarations, Invariant, UseCase
from ..planning import Vocabulary
from ..planning.script import Draft, Sample
from ..planning.vocabulary import NoPath
from .actions import act
from .expectations import expect, subjects
from .play import Play, is_like


@dataclass(frozen=True)
class _Unseen:
    """An action that nothing has yet shown to have taken effect."""

    sentence: Sentence
    step: Draft
    record: Sample
    concerns: str
    """The member whom it names, or else its actor."""

    def is_shown_by(self, actor: str, record: Sample) -> bool:
        """Whoever goes on to join a record, to work in it or to be put out of it had evidently been let in."""
        there = self.record in (record, record.parent and record.parent.original)
        return there and actor == self.concerns != self.record.owner and self.sentence.action != "revoke"


def declared_scenarios(declared: Declarations, vocabulary: Vocabulary) -> Iterator[Scenario]:
    """An invariant has a scene of its own if it cannot be planned, or if no use case comes to check it."""

    def planned(one: UseCase | Invariant, write: Callable[[Play], None]) -> Scenario:
        scenario = Scenario(requirement=one.id, text=wording(one, declared), origin="use_case")
        return Play(vocabulary, declared).perform(scenario, write)

    alone = {one.id: planned(one, partial(_by_itself, invariant=one)) for one in declared.invariants}
    usable = [invariant for invariant in declared.invariants if not alone[invariant.id].gap]
    for case in declared.use_cases:
        holding = [invariant for invariant in usable if not invariant.during or case.id in invariant.during]
        scenario = planned(case, partial(_use_case, case=case, invariants=holding))
        for step in scenario.steps:
            alone.pop(step.about, None)
        yield scenario
    yield from alone.values()


def wording(one: UseCase | Invariant, declared: Declarations) -> str:
    """A test stands for this text. It changes with all that the test is written from, so an old test counts no more."""
    others = declared.model_copy(update={"use_cases": []})
    return f"{one.title} (revision {digest(one, others)[:8]})"


def _by_itself(play: Play, invariant: Invariant) -> None:
    for thing in subjects(play, invariant.check):
        if not any(is_like(sample, thing) for sample in play.records):
            sample = play.given(thing)
            if sample.parent:
                play.keep(sample.parent)
    _hold(play, [invariant])


def _use_case(play: Play, case: UseCase, invariants: list[Invariant]) -> None:
    unseen: list[_Unseen] = []
    acted = False
    for number, line in enumerate(case.steps, 1):
        try:
            sentence = read_sentence(line) if isinstance(line, str) else None
            if not sentence or sentence.action == "view":
                expect(play, line, _cause(play, sentence, unseen))
                continue
            # Only now, so that an action's own expectations come straight after it. They change nothing.
            _hold(play, invariants if acted else [])
            acted, step = True, act(play, sentence)
            if not sentence.denied:
                record = (play.record(sentence.record) if step else play.script.samples[-1]).original
                concerned = play.actor(sentence.member or sentence.actor)
                unseen = [one for one in unseen if not one.is_shown_by(concerned, record)]
                unseen += [_Unseen(sentence, step, record, concerned)] if step else []
        except NoPath as missing:
            raise NoPath(f"Step {number}: {missing.reason}", basis=missing.basis) from None
    if unseen:
        raise NoPath(f"No expectation after “{unseen[0].sentence.text}” shows that it took effect", basis="partial")
    _hold(play, invariants)


def _cause(play: Play, sight: Sentence | None, unseen: list[_Unseen]) -> Draft | None:
    """Takes the latest action that an expectation can be the evidence for. A request or a query can be so for any."""
    for one in reversed(unseen):
        if not sight or (
            one.record is play.record(sight.record).original
            and one.concerns in (play.actor(sight.actor), one.record.owner)
            and one.sentence.action != ("grant" if sight.denied else "revoke")
        ):
            unseen.remove(one)
            return one.step
    return None


def _hold(play: Play, invariants: list[Invariant]) -> None:
    """Each invariant, for every record of the innermost kind that it names, once all the kinds exist."""
    live = [
        sample
        for sample in play.records
        if not (sample.deleted or (sample.parent and play.current(sample.parent).deleted))
    ]
    for invariant in invariants:
        matches = [[sample for sample in live if is_like(sample, thing)] for thing in subjects(play, invariant.check)]
        if all(matches):
            innermost = max(matches, key=lambda samples: bool(samples[0].parent), default=[None])
            for sample in innermost:
                expect(play, invariant.check, None, sample, invariant.id)
