"""Written scenarios as one test's steps. Browser steps and domain steps share a script, so they can be mixed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby, islice

from ....core.record import Source
from ....core.requirements import Claim, Requirement
from ....core.scenarios import Authorship, Call, Gap, Sabotage, Scenario, Step
from ....core.words import lexicon
from ....core.written import WrittenScenario, WrittenStep
from ..planning import Reader
from ..planning.readings import settled
from ..planning.script import Script
from ..planning.vocabulary import NoPath, Vocabulary
from .browsing import Browser
from .domain import Borrowed, Domain, borrow, sentence
from .linking import link
from .phrasing import Phrase, nearest, read_step
from .tables import spelt_out

MAX_STEPS = 300
_READING = re.compile(r'it holds that ["“](.+)["”]', re.IGNORECASE)


class _Unbound(Exception):
    def __init__(self, gap: Gap) -> None:
        self.gap = gap


@dataclass
class Binder:
    vocabulary: Vocabulary
    reader: Reader
    plans: list[Scenario] = field(default_factory=list)
    """The planned scenarios, whose steps may be used again."""
    avoid: Sequence[str] = ()

    def bind(self, requirement: Requirement, written: list[WrittenScenario]) -> Scenario:
        """All of them must hold, so they are played one after another, each with new browsers and new values."""
        proposed = any(one.proposed for one in written)
        avoid = [*self.avoid, *(lexicon("avoid") if proposed else ())]
        authorship = Authorship(sources=[one.source for one in written], proposed=proposed, avoid=avoid)
        scenario = Scenario(
            requirement=requirement.id, text=requirement.text, area=requirement.area, written=authorship
        )
        plans = sorted(self.plans, key=lambda plan: plan.requirement != requirement.id)
        stated: list[list[Claim]] = []
        try:
            for one in written:
                part = _Part(self, one, plans, requirement.id, avoid)
                scenario.steps += part.steps(len(scenario.steps))
                authorship.samples |= part.samples
                stated.append(part.claims)
                if len(scenario.steps) > MAX_STEPS:
                    raise _too_many(one)
        except _Unbound as unbound:
            scenario.steps, scenario.gap = [], unbound.gap
        wanted = _gist(requirement.claims)
        authorship.covers = bool(wanted) and not requirement.leftover and wanted in map(_gist, stated)
        return scenario


def _too_many(written: WrittenScenario) -> _Unbound:
    reason = f"{written.source}: one requirement can have {MAX_STEPS} written steps, and this has more."
    return _Unbound(Gap(basis="unbound", reason=reason))


def _gist(claims: list[Claim]) -> list[Claim]:
    return [claim.model_copy(update={"words": ""}) for claim in claims]


class _Part:
    """One written scenario."""

    def __init__(
        self, binder: Binder, written: WrittenScenario, plans: list[Scenario], requirement: str, avoid: list[str]
    ) -> None:
        self._binder, self._written, self._avoid = binder, written, avoid
        self._plans, self._own = plans, [plan for plan in plans if plan.requirement == requirement]
        self.claims: list[Claim] = []
        self.samples: dict[str, str] = {}

    @contextmanager
    def _at(self, step: WrittenStep | None) -> Iterator[None]:
        try:
            yield
        except NoPath as missing:
            source = Source(path=self._written.source.path, line=step.line if step else self._written.source.line)
            said = step.text if step else self._written.title
            basis = missing.basis if missing.basis in ("no_writes", "no_actor") else "unbound"
            reason = f"At {source}, “{said[:200]}”: {missing.reason}."
            raise _Unbound(Gap(basis=basis, reason=reason, words=said[:200])) from None

    def steps(self, offset: int) -> list[Step]:
        if len(read := list(islice(self._readings(), MAX_STEPS + 1))) > MAX_STEPS:
            raise _too_many(self._written)
        runs: list[tuple[WrittenStep, Phrase | Borrowed | list[Claim]]] = []
        for known, group in groupby(read, key=lambda pair: pair[1] is not None):
            pairs = list(group)
            runs += [(s, how) for s, how in pairs if how] if known else [self._sentence([s for s, _ in pairs])]
        words = self._binder.vocabulary
        self.claims = [claim for _, how in runs if isinstance(how, list) for claim in how]
        script = Script(words, [c for _, how in runs if isinstance(how, list) for c in settled(how, words)])
        browser = Browser(script, self._avoid)
        domain = Domain(script)
        for step, how in runs:
            with self._at(step):
                if isinstance(how, Phrase):
                    browser.add(step, how)
                elif isinstance(how, Borrowed):
                    domain.add_borrowed(step, how)
                else:
                    domain.add_claims(len(settled(how, words)))
        self.samples = browser.placeholders.templates
        with self._at(None):
            return self._finish(script, browser, offset)

    def _readings(self) -> Iterator[tuple[WrittenStep, Phrase | Borrowed | None]]:
        """Each step as a planned step or a browser step. One that is neither is left to the grammar."""
        words = self._binder.vocabulary
        cast = Browser(Script(words, []), [])
        guests: set[str] = set()
        last: Borrowed | None = None
        # A step that is both keeps its planned meaning in an edit of the plan, and is otherwise a browser step.
        kept = sum(bool(borrow(step.text, self._own, words, None)) for step in self._written.steps)
        is_edit = kept > 1 and kept * 2 >= min(len(self._written.steps), len(self._own[0].steps) + 1)
        for whole in self._written.steps:
            with self._at(whole):
                steps = spelt_out(whole)
            for step in steps:
                phrase = read_step(step.text, checking=step.mood == "then")
                if phrase and cast.brings_in(phrase):
                    guests.add(phrase.who)
                if phrase and not (cast.knows(phrase.who) or phrase.who in guests):
                    phrase = None
                borrowed = borrow(step.text, self._own if phrase else self._plans, words, last)
                borrowed = borrowed if is_edit or not phrase else None
                last = borrowed or last
                yield step, borrowed or phrase

    def _sentence(self, steps: list[WrittenStep]) -> tuple[WrittenStep, list[Claim]]:
        reading = _READING.fullmatch(steps[0].text) if len(steps) == 1 else None
        claims, leftover = self._binder.reader(reading[1] if reading else sentence(steps))
        if claims and not leftover:
            return steps[0], claims
        unread = next(
            (step for step in steps if leftover and leftover[0][-20:] in f"{step.mood} {step.text}"), steps[0]
        )
        with self._at(unread):
            if reading:
                raise NoPath(f"Surveyor cannot read “{' … '.join(leftover)}”")
            if (phrase := read_step(unread.text)) and phrase.who:
                known = ", ".join(["I", *self._binder.vocabulary.actors, "a visitor"])
                raise NoPath(f"“{phrase.who}” is nobody that Surveyor knows ({known})")
            close = " or ".join(f"“{example}”" for example in nearest(unread.text))
            raise NoPath(f"This matches no phrasing{f'. The nearest: {close}' if close else ''}")

    def _finish(self, script: Script, browser: Browser, offset: int) -> list[Step]:
        drafts = script.drafts
        if next((draft.role for draft in reversed(drafts) if draft.role != "control"), "") != "then":
            raise NoPath("The scenario does not end in a check. Add a Then that says what is seen")
        steps = []
        for draft in drafts:
            step = Step(role=draft.role, text=draft.text, calls=draft.calls, sense=browser.senses.get(draft))
            step.open_to = browser.open_to.get(draft) or ([draft.sabotage] if draft.sabotage else [])
            if draft.broken_by and draft.broken_by.sabotage:
                step.broken_by = Sabotage(kind=draft.broken_by.sabotage, step=offset + drafts.index(draft.broken_by))
            elif draft.role == "then":
                step.sense = step.sense or "state"
            steps.append(step)
        link(steps)
        mixed = any(call.entity for step in steps for call in step.calls)
        steps[0].calls = [Call(do="begin", args={"written": mixed}), *steps[0].calls]
        return steps
