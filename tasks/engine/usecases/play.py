"""A scene in which nothing is taken for granted: every record, member and check in it was asked for by name."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ....core.appmap import VISITOR, Entity
from ....core.requirements import Claim
from ....core.scenarios import Call, Gap, SabotageKind, Scenario
from ....core.usecases import PLACEHOLDER, Declarations, Realizations
from ..planning import Vocabulary, staging
from ..planning.script import INTRUDER, Draft, Sample, Script, standing_in
from ..planning.vocabulary import NoPath, Thing

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NOUN_PHRASE = re.compile(rf"(?:(?:an?|another|the|any|every) )?(?:({'|'.join(_ORDINALS)}) )?(.+)")


class Play:
    def __init__(self, vocabulary: Vocabulary, declared: Declarations) -> None:
        self.words = vocabulary
        self.declared = declared
        self.script = Script(vocabulary, [Claim(words="", kind="use_case", mood="then")])
        self.records: list[Sample] = []
        """Each as it is now, in the order of their making."""
        self._about: dict[Draft, str] = {}
        self._first: dict[SabotageKind, Draft] = {}

    def perform(self, scenario: Scenario, write: Callable[["Play"], None]) -> Scenario:
        """Gives the scenario its steps, or the reason why it has none."""
        try:
            write(self)
            scenario.steps = self.script.finish()
        except NoPath as missing:
            scenario.gap = Gap(basis=missing.basis, reason=f"{missing.reason}.")
        for step, draft in zip(scenario.steps, self.script.drafts, strict=False):
            step.about = self._about.get(draft, "")
        return scenario

    # Names

    def actor(self, name: str) -> str:
        if (actor := self.words.actor(name, denied=True)) is None:
            raise NoPath(f"No actor in surveyor.yaml stands for “{name}”", name, "no_actor")
        return self.script.present(actor)

    def thing(self, phrase: str) -> Thing:
        return self.words.thing(_split(phrase)[1])

    def record(self, phrase: str) -> Sample:
        """ "The project" is the first of its kind, and the others go by their number."""
        number, thing = _split(phrase)[0], self.thing(phrase)
        made = [sample for sample in self.records if sample.entity is thing.entity and is_like(sample, thing)]
        if number >= len(made):
            raise NoPath(f"No step before has made “{phrase}”", phrase, "partial")
        return made[number]

    def current(self, sample: Sample) -> Sample:
        return next((known for known in self.records if known.original is sample.original), sample)

    def keep(self, sample: Sample) -> Sample:
        """Takes a new record, or a later form of a known one."""
        # The planner shares a record with whoever has a member's role, unless they are in already. Here only steps do.
        sample.members.update(self.words.actors)
        places = [index for index, known in enumerate(self.records) if known.original is sample.original]
        self.records[slice(places[0], places[0] + 1) if places else slice(len(self.records), None)] = [sample]
        return sample

    def given(self, thing: Thing, owner: str = "", values: list[Call] | None = None) -> Sample:
        owner = owner or staging.another_maker(self.script, thing.entity)
        return self.keep(staging.existing(self.script, thing, owner, values=values))

    def realizations(self, entity: Entity, action: str) -> Realizations | None:
        things = {name: self.words.find_thing(name) for name in self.declared.actions}
        names = (name for name, thing in things.items() if thing and thing.entity is entity)
        return next(filter(None, (self.declared.realizations(name, action) for name in names)), None)

    def is_person(self, name: str) -> bool:
        return name in ("actor", "member", VISITOR) or name in self.words.actors

    # Checks

    def check(self, text: str, calls: list[Call], broken_by: Draft | SabotageKind, about: str = "") -> None:
        """Checks that are broken in the same way share one sabotaged run."""
        if isinstance(broken_by, Draft):
            (draft := self.script.add("then", text, calls)).broken_by = broken_by
        else:
            draft = self.script.add("then", text, [Call(do="sustain", args={"kind": broken_by}), *calls], broken_by)
            draft.broken_by = self._first.setdefault(broken_by, draft)
        self._about[draft] = about

    @contextmanager
    def standing_for(self, about: str) -> Iterator[list[Draft]]:
        """The checks that are added meanwhile stand for this variant or invariant. They are in the list afterwards."""
        earlier, checks = set(self.script.drafts), list[Draft]()
        yield checks
        checks += [draft for draft in self.script.drafts if draft.role == "then" and draft not in earlier]
        self._about |= dict.fromkeys(checks, about)

    def sight(self, actor: str, sample: Sample, *, sees: bool, manner: str = "") -> list[Call]:
        """At the record's own address, or in the list if it has none."""
        if sample.entity.listing.link:
            return [sample.call("look_at", actor, manner), sample.call("reveals" if sees else "reveals_nothing")]
        return [sample.call("try_list", actor, manner), sample.call("shows" if sees else "lacks", keys=[])]

    def shut_out(self, actor: str, sample: Sample) -> list[Call]:
        """That the actor sees nothing of the record, in a way that the `permit` sabotage breaks."""
        return [standing_in(actor, sample.owner), *self.sight(INTRUDER, sample, sees=False)]

    def show_presence(self, actor: str, sample: Sample) -> None:
        text = f"{self.script.title(actor)} can see {sample}"
        self.script.add("control", text, self.sight(actor, sample, sees=True))


class Binding:
    """Ties the placeholders of one request or query to the scene's actors and records."""

    def __init__(self, play: Play, subject: Sample | None = None, member: str = "") -> None:
        self._play = play
        self._subject = subject
        self._member = member
        self._known: dict[str, tuple[str, str]] = {}
        self.records: list[Sample] = []

    @property
    def known(self) -> list[str]:
        return [part for name, (kind, which) in self._known.items() for part in (name, kind, which)]

    def __call__(self, template: str) -> str:
        """The template, with each field called by its key."""
        return PLACEHOLDER.sub(lambda found: f"{{{'.'.join(self._bound(found[1], found[2]))}}}", template)

    def _bound(self, name: str, part: str) -> tuple[str, str]:
        whole = f"{{{name}.{part}}}"
        if self._play.is_person(name):
            if part not in ("username", "token") or (name == "member" and not self._member):
                raise NoPath(f"{whole} has no value here. An actor has a username and a token", whole, "partial")
            if name != "actor":
                self._known[name] = "actor", self._play.actor(self._member if name == "member" else name)
            return name, part
        self.records.append(sample := self._record(name.replace("_", " ")))
        if part in ("address", "id") and sample.previous and sample is not self._play.current(sample):
            name, sample = f"old_{name}", sample.previous  # It is about to be changed, which may move it.
        self._known[name] = "record", sample.name
        if part in ("address", "id") or any(field.key == part for field in sample.entity.fields):
            return name, part
        return name, self._play.words.field(sample.entity, part.replace("_", " ")).key

    def _record(self, phrase: str) -> Sample:
        """Without a number, a kind's name means the record in hand, or the one that it lies in."""
        number, noun = _split(phrase)
        near, entity = self._subject, self._play.thing(phrase).entity
        while near and not number and noun == phrase:
            if near.entity is entity:
                return near
            near = near.parent and self._play.current(near.parent)
        return self._play.record(phrase)


def is_like(sample: Sample, thing: Thing) -> bool:
    return sample.entity is thing.entity and all(sample.states.get(state.key) == state for state in thing.states)


def plain(phrase: str) -> str:
    """A noun phrase without its article and number."""
    return _split(phrase)[1]


def _split(phrase: str) -> tuple[int, str]:
    found = _NOUN_PHRASE.fullmatch(phrase)
    assert found
    return _ORDINALS.index(found[1] or "first"), found[2]
