"""A scenario being written: its steps so far, and who and what the sentence has spoken of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ....core.appmap import VISITOR, Effect, Entity, Filter
from ....core.requirements import Claim, Mood
from ....core.scenarios import Argument, Call, Sabotage, SabotageKind, Step
from .vocabulary import NoPath, State, Vocabulary, bare, is_definite

Role = Literal["given", "when", "attempt", "control", "then"]
Check = tuple[str, list[Call]]
"""A step's text, and its calls."""
INTRUDER = "intruder"
"""The browser of whoever makes an attempt that must fail."""
_LOOKING = (
    "named", "confirm", "search_for", "look_at_list", "try_list", "look_here", "look_at", "shows", "lacks", "reveals",
    "reveals_nothing", "is_alone", "find_subpage",
)  # fmt: skip


class Slots:
    """A claim's slots. One that no handler takes is a part of the sentence that would go unchecked."""

    def __init__(self, slots: dict[str, str]) -> None:
        self._left = dict(slots)

    def refill(self, slots: dict[str, str]) -> None:
        self._left = dict(slots)

    def take(self, name: str) -> str:
        return self._left.pop(name, "")

    def peek(self, name: str) -> str:
        return self._left.get(name, "")

    def rest(self) -> dict[str, str]:
        return dict(self._left)


Handler = Callable[["Script", Claim, Slots], None]
HANDLERS: dict[str, tuple[Handler, tuple[str, ...]]] = {}


def handles(kind: str, *moods: str, afresh: bool = False) -> Callable[[Handler], Handler]:
    """An outcome that is checked `afresh`, in a new browser context, also holds "after a reload"."""

    def register(handler: Handler) -> Handler:
        def after_reload(script: Script, claim: Claim, slots: Slots) -> None:
            slots.take("again")
            handler(script, claim, slots)

        HANDLERS[kind] = (after_reload if afresh else handler, moods)
        return handler

    return register


@dataclass(eq=False)
class Draft:
    role: Role
    text: str
    calls: list[Call]
    sabotage: SabotageKind | None = None
    """How this step is broken."""
    broken_by: "Draft | None" = None
    clause: int | None = None


@dataclass(eq=False)
class Sample:
    """A record that the scenario makes, or finds by its name."""

    name: str
    entity: Entity
    owner: str
    parent: "Sample | None" = None
    states: dict[str, State] = field(default_factory=dict)
    made: Draft | None = None
    previous: "Sample | None" = None
    """The same record before its last change."""
    members: set[str] = field(default_factory=set)
    watcher: str = ""
    """Whose personal switches on it are meant, if not its owner's."""
    deleted: bool = False
    is_named: bool = False
    """It was there before the test, so it is only looked at."""

    def __str__(self) -> str:
        return str(self.previous) if self.previous else f"“{self.name}”" if self.is_named else f"the {self.name}"

    @property
    def original(self) -> "Sample":
        return self.previous.original if self.previous else self

    def call(self, do: str, actor: str = "", manner: str = "", **args: Argument) -> Call:
        if self.is_named and do not in _LOOKING:
            raise NoPath(f"Surveyor did not make {self}, so it only looks whether that is listed", self.name, "partial")
        parent = self.parent.name if self.parent else ""
        call = {"do": do, "actor": actor or self.owner, "entity": self.entity.name, "record": self.name}
        return Call.model_validate(call | {"parent": parent, "manner": manner, "args": args})


@dataclass
class Narrowing:
    """A search or a filter from whose results a record is acted on."""

    outsider: Sample
    """A record that it leaves out."""
    search: dict[str, str] = field(default_factory=dict)
    """The record whose field was searched for, and that field."""
    insider: Sample | None = None
    """Another record that a filter lets through."""


def doubting(cause: str) -> Call:
    """The check that it stands in can still pass, but if red it proves no defect."""
    return Call(do="doubt", args={"cause": cause})


def standing_in(refused: str, permitted: str, browser: str = INTRUDER) -> Call:
    """The browser is the refused actor's, and under sabotage the permitted one's."""
    return Call(do="stand_in", actor=browser, args={"refused": refused, "permitted": permitted})


def _no_effect() -> Check:
    raise NoPath("The sentence does nothing whose effect Surveyor could look for", basis="partial")


def sabotage_for(effect: Effect) -> SabotageKind:
    return "skip" if effect == "link" else "swallow"


class Script:
    def __init__(self, vocabulary: Vocabulary, claims: list[Claim]) -> None:
        self.words = vocabulary
        self.app = vocabulary.app
        self.claims = claims
        self.index = 0
        self.drafts: list[Draft] = []
        self.samples: list[Sample] = []
        """Those that the sentence has spoken of, the latest last."""
        self.witnesses: list[Sample] = []
        self.actor = ""
        self.entity: Entity | None = None
        self.account: Sample | None = None
        """The throwaway account that "that user" means."""
        self.act: Draft | None = None
        """The latest action, whose sabotage the checks after it must notice."""
        self.did = ""
        """Its kind."""
        self.cause: Draft | None = None
        """The latest change to somebody's rights."""
        self.affected = ""
        """Whose rights those are."""
        self.signed_out: dict[str, str] = {}
        """For an actor who has signed out, the browser in which they did."""
        self.attempts: list[Draft] = []
        """The mistakes that the latest claim made on purpose."""
        self.done: dict[Sample, tuple[Draft, Callable[[], Check]]] = {}
        """The last write to each record, with the check that it took effect."""
        self.effect: Callable[[], Check] = _no_effect
        """The check that the latest write took effect, or that one which was given up had none."""
        self.filter: Filter | None = None
        self.narrowing: Narrowing | None = None
        self.facts: dict[str, str] = {}
        """What one handler leaves for the outcome that follows it."""
        self._doubt = ""
        self._meanings: dict[str, str | None] = {}
        self._names: set[str] = set()
        self._present: set[str] = set()

    def act_out(self, index: int) -> None:
        """Write the steps for one claim. Every slot of it must be used."""
        self.index, claim = index, self.claims[index]
        handler, moods = HANDLERS.get(claim.kind, (None, ()))
        if handler is None or claim.mood not in moods:
            raise NoPath(f"Surveyor has no way to check “{claim.words}” in this position", basis="partial")
        handler(self, claim, slots := Slots(claim.slots))
        for draft in self.drafts:
            draft.clause = index if draft.clause is None else draft.clause
        if verb := slots.take("guess"):
            self.doubt(f"Surveyor took “{verb}” to mean adding, changing and deleting")
        if unused := ", ".join(slots.rest().values()):
            raise NoPath(f"Surveyor has no way to check “{unused}” here", unused, basis="partial")

    def ahead(self, *kinds: str) -> Claim | None:
        return next((claim for claim in self.claims[self.index + 1 :] if claim.kind in kinds), None)

    # Steps

    def add(self, role: Role, text: str, calls: list[Call], sabotage: SabotageKind | None = None) -> Draft:
        self.drafts.append(draft := Draft(role, text, calls, sabotage))
        return draft

    def do(self, kind: str, text: str, calls: list[Call], sabotage: SabotageKind, role: Role = "when") -> Draft:
        self.act, self.did = self.add(role, text, calls, sabotage), kind
        return self.act

    def check(self, text: str, calls: list[Call], broken_by: Draft | None = None) -> None:
        """A check that sabotage of the latest action must turn red. One already made since then is not repeated."""
        if (broken_by := broken_by or self.act) is None:
            raise NoPath("The sentence states an outcome, and no action that leads to it", basis="partial")
        if not self.has_looked(calls, "then"):
            self.add("then", text, calls).broken_by = broken_by

    def has_looked(self, calls: list[Call], role: Role | None = None) -> bool:
        """Whether one step since the latest action has made all these calls."""
        since = self.drafts[self.drafts.index(self.act) :] if self.act else []
        return any(role in (None, draft.role) and all(call in draft.calls for call in calls) for draft in since)

    def check_at_once(self, act: Draft, text: str, calls: list[Call]) -> None:
        """A check of the page that an action left, before a later step can replace it."""
        self.drafts.insert(self.drafts.index(act) + 1, Draft("then", text, calls, broken_by=act))

    def check_shown(self, text: str, calls: list[Call], sabotage: SabotageKind = "conceal") -> None:
        """A check that must turn red when what it looks for is taken off the page, or the browser is sent away."""
        draft = self.add("then", text, calls, sabotage)
        draft.broken_by = draft

    def set_up(self, text: str, calls: list[Call], after: Draft | None = None) -> Draft:
        """A given, placed as early as it can be: after the givens before it, and after what it depends on."""
        index = self.drafts.index(after) + 1 if after else 0
        while index < len(self.drafts) and self.drafts[index].role == "given":
            index += 1
        self.drafts.insert(index, draft := Draft("given", text, calls))
        return draft

    def before_act(self, text: str, calls: list[Call]) -> None:
        """A given that must hold just before the latest action."""
        self.drafts.insert(self.drafts.index(self.act) if self.act else len(self.drafts), Draft("given", text, calls))

    def doubt(self, cause: str) -> None:
        """Something was guessed. The checks can still pass on what they see, but a red one proves no defect."""
        self._doubt = self._doubt or cause

    def finish(self) -> list[Step]:
        last = next((draft for draft in reversed(self.drafts) if draft.role != "control"), None)
        if last is None or last.role != "then" or self.claims[-1].mood in ("given", "when"):
            raise NoPath("The sentence ends without an outcome that can be observed", basis="partial")
        steps = [
            Step(role=draft.role, text=draft.text, calls=draft.calls, clause=draft.clause) for draft in self.drafts
        ]
        for step, draft in zip(steps, self.drafts, strict=True):
            if self._doubt and draft.role == "then":
                step.calls = [doubting(self._doubt), *step.calls]
            if draft.broken_by and draft.broken_by.sabotage:
                step.broken_by = Sabotage(kind=draft.broken_by.sabotage, step=self.drafts.index(draft.broken_by))
        return steps

    # People

    def name(self, wanted: str) -> str:
        ordinals = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ", "ninth ")
        name = next((o + wanted for o in ordinals if o + wanted not in self._names), None)
        if name is None:
            raise NoPath("The sentence needs too many records for one test", basis="partial")
        self._names.add(name)
        return name

    def who(self, claim: Claim) -> str | None:
        """The claim's actor. None means whoever is able."""
        if claim.kind == "sign_in":
            return self.person(claim.actor, claim.mood)
        actor = self._meant(claim.actor, claim.mood)
        return self.signed_out.get(actor or "", actor)

    def person(self, phrase: str, mood: Mood) -> str | None:
        """Who a phrase stands for, whichever browser they are in."""
        actor = self._meant(phrase, mood)
        return next((name for name, browser in self.signed_out.items() if browser == actor), actor)

    def _meant(self, phrase: str, mood: Mood) -> str | None:
        pronoun = phrase.lower() in ("they", "them", "he", "she")
        if self.account and self.means_account(phrase):
            return self.account.original.name
        a_user = is_definite(phrase) and self._is_a_user(phrase)
        if self.affected and (a_user or (pronoun and mood in ("can", "cannot"))):
            return self.affected
        if (a_user or pronoun) and any(self.words.among(sample.entity.name, "any_user") for sample in self.samples):
            raise NoPath(f"Surveyor cannot tell who “{phrase}” is", phrase, "partial")
        if pronoun or phrase.lower() == "i" or (self.actor and (a_user or not phrase)):
            return self.actor or None
        if self._meanings.get(phrase.lower()) in self.signed_out:  # "After signing out, a user…"
            return self._meanings[phrase.lower()]
        self._meanings[phrase.lower()] = actor = self.words.actor(phrase, denied=mood == "cannot")
        return actor

    def cause_for(self, actor: str) -> Draft | None:
        """The change that gave or took this actor's rights, whose sabotage a check of them must notice."""
        return self.cause if actor == self.affected else None

    def means_account(self, phrase: str) -> bool:
        named = self._is_a_user(phrase) or self.words.same(bare(phrase), self.facts.get("member", ""))
        return bool(self.account and is_definite(phrase) and (named or phrase in ("its owner", "its holder")))

    def _is_a_user(self, phrase: str) -> bool:
        words = re.sub("^(new|same) ", "", bare(phrase))
        return self.words.among(words, "any_user") or self.words.among(words, "anyone")

    def present(self, actor: str) -> str:
        """Make sure that the actor has a browser, signed in."""
        if actor not in (*self._present, *self.words.actors, VISITOR):
            raise NoPath("Surveyor cannot tell who does this", basis="partial")
        if actor not in self._present:
            self._present.add(actor)
            if actor == VISITOR:
                self.set_up("a visitor has a browser open", [Call(do="arrive", actor=actor)])
            else:
                role = self.words.actors[actor].role
                self.set_up(f"{actor}{f' ({role})' if role else ''} is signed in", [Call(do="signed_in", actor=actor)])
        return actor

    def mark_present(self, actor: str) -> None:
        self._present.add(actor)

    def title(self, actor: str) -> str:
        actor = next((name for name, browser in self.signed_out.items() if browser == actor), actor)
        return actor if actor in self.words.actors else f"the {actor}"

    # Records

    def spoken_of(self, entity: Entity) -> Sample | None:
        return next((s for s in reversed(self.samples) if s.entity is entity and not s.deleted), None)

    def latest(self, phrase: str = "") -> Sample:
        """The record that "it", or "the …", points back at."""
        if not self.samples:
            raise NoPath(
                "The sentence speaks of a record, and no action before it makes or picks one", phrase, "partial"
            )
        if re.fullmatch("it|them|", phrase, re.IGNORECASE):
            return self.samples[-1]
        thing = self.words.thing(phrase, self.samples[-1].entity)
        sample = next((s for s in reversed(self.samples) if s.entity is thing.entity), None)
        if sample is None or thing.owner or any(sample.states.get(state.key) != state for state in thing.states):
            raise NoPath(f"“{phrase}” is not a record that the sentence has acted on", phrase, "partial")
        return sample

    def mention(self, sample: Sample) -> Sample:
        self.samples = [known for known in self.samples if known.original is not sample.original] + [sample]
        self.entity = sample.entity
        return sample

    def sole_entity(self, able: Callable[[Entity], object], what: str) -> Entity:
        """The entity that a sentence means without naming it."""
        candidates = [entity for entity in ([self.entity] if self.entity else self.app.entities) if able(entity)]
        if len(candidates) != 1:
            basis = "no_path" if self.app.may_write else "no_writes"
            raise NoPath(f"Exploration found {'several lists' if candidates else 'no list'} with {what}", basis=basis)
        return candidates[0]
