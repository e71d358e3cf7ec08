"""Access variants: for each kind of record that can be shared, the ways to get at what was not given.

One that fails is a finding, so it must fail only if the application is wrong. Whether strangers may see a record at
all is taken from its private state, or else from what is seen before the grant.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ....core.appmap import VISITOR, Entity
from ....core.scenarios import Call, Scenario
from ....core.sentences import Sentence
from ....core.usecases import VARIANT_PREFIX, Declarations
from ....core.words import article, data_file, identifier
from ..planning import Vocabulary, staging
from ..planning.script import Sample, doubting
from ..planning.vocabulary import NoPath, Thing
from .actions import act, realized
from .cast import Cast
from .play import Play
from .roles import role_grants


def _data(key: str) -> Any:
    return data_file(__file__, "variants.yaml")[key]


def variant_id(entity: str, kind: str) -> str:
    return f"{VARIANT_PREFIX}{identifier(entity).replace('_', '-')}-{kind}"


def variants_in(scenario: Scenario) -> dict[str, str]:
    """The title of each variant that a scene stands for, by its id."""
    marked = {step.about for step in scenario.steps} - {""} or {scenario.requirement}
    titles = {variant_id(scenario.area, kind): _title(scenario.area, kind) for kind in _data("titles")}
    return {name: title for name, title in titles.items() if name in marked}


def _title(subject: str, kind: str) -> str:
    return _data("titles")[kind].format(a=article(subject), name=subject)


def variant(subject: str, kind: str) -> Scenario:
    """Its steps are still to be written."""
    return Scenario(requirement=variant_id(subject, kind), text=_title(subject, kind), area=subject, origin="variant")


def variant_scenarios(scenarios: list[Scenario], declared: Declarations, vocabulary: Vocabulary) -> Iterator[Scenario]:
    """Variants that only look share a scene. The revocation and each write have their own, to stop no other."""

    def planned(subject: str, kind: str, write: Callable[[Play], None]) -> Scenario:
        return Play(vocabulary, declared).perform(variant(subject, kind), write)

    for entity in vocabulary.app.entities:
        if entity.sharing or Play(vocabulary, declared).realizations(entity, "grant"):
            for kind in ("grant", "after-revocation", "outsider-writes", "reader-writes", "other-tenant"):
                yield planned(entity.name, kind, partial(_Scene.write, entity=entity, kind=kind))
    for grant in role_grants(scenarios):
        before, after = (variant_id(grant.role, kind) for kind in ("before-role", "after-role"))
        yield planned(grant.role, "role", partial(grant.write, before=before, after=after))


class _Scene:
    def __init__(self, play: Play, entity: Entity) -> None:
        self.play, self.script, self.entity = play, play.script, entity
        self.cast = Cast(play.words, staging.another_maker(play.script, entity))
        words = play.words
        self._state = next(filter(None, (words.find_state(entity, word) for word in _data("private"))), None)
        options = filter(None, (words.option(entity, word) for word in _data("private")))
        self._option = next(((field.key, label) for field, label in options if entity.create.field(field.key)), None)

    @classmethod
    def write(cls, play: Play, entity: Entity, kind: str) -> None:
        getattr(cls(play, entity), identifier(kind))()

    def grant(self) -> None:
        member, sample, other = self.script.present(self.cast.member), self._record(), self._record()
        known = (self._state or self._option) and self.cast.is_plain(member)
        cause = f"nothing says that {sample} is closed to {member}, so it counts as open to all if {member} can see it"
        doubt = [] if known else [doubting(cause)]
        self._denied("before-grant", member, sample, " before it is shared", doubt)
        self._admit(member, sample)
        self._denied("outsider", self.cast.outsider, sample)
        self._denied("other-record", member, other, f", as a member of {sample}")
        self.play.show_presence(other.owner, other)

    def after_revocation(self) -> None:
        member, sample = self.script.present(self.cast.member), self._record()
        call, sabotage = realized(self.play, sample, "revoke", sample.owner, member)
        self._closed_to(member, sample)
        self._admit(member, sample)
        step = self.script.do("revoke", f"{sample.owner} removes {member} from {sample}", [call], sabotage)
        calls = self.play.sight(member, sample, sees=False, manner="afresh")
        self.play.check(f"{member} can no longer see {sample}", calls, step, self._id("after-revocation"))
        self.play.show_presence(sample.owner, sample)

    def outsider_writes(self) -> None:
        """An outsider who is signed in gets further than a visitor, so with no such role the future member tries."""
        outsider = self.cast.member if self.cast.outsider == VISITOR else self.cast.outsider
        sample = self._record()
        self._closed_to(self.script.present(outsider), sample)
        self._write("outsider-writes", outsider, sample)

    def reader_writes(self) -> None:
        """The level that the page gives a new member counts for more than the name of a role."""
        level = self.entity.sharing.level if self.entity.sharing else ""
        if level in _data("writing_levels"):
            raise NoPath(
                f"Sharing {article(self.entity.name)} gives “{level}” access, and no way to give less is known"
            )
        reader = self.script.present(self.cast.member if level in _data("reading_levels") else self.cast.reader)
        sample = self._record()
        self._admit(reader, sample)
        self._write("reader-writes", reader, sample)

    def other_tenant(self) -> None:
        foreigner, sample = self.cast.foreigner, self._record()
        self._closed_to(self.script.present(VISITOR), sample)
        self._denied("other-tenant", foreigner, sample, ", from another tenant")
        self.play.show_presence(sample.owner, sample)

    def _id(self, kind: str) -> str:
        return variant_id(self.entity.name, kind)

    def _record(self) -> Sample:
        """Private, where the application has such a state."""
        values = []
        if self._option and not self._state:
            values = [Call(do="put_option", args={"key": self._option[0], "option": self._option[1], "chosen": True})]
        return self.play.given(Thing(self.entity, (self._state,) if self._state else ()), self.cast.owner, values)

    def _closed_to(self, actor: str, sample: Sample) -> None:
        text = f"{sample} is not open to all: {self.script.title(actor)} cannot see it unshared"
        self.script.add("control", text, self.play.sight(actor, sample, sees=False))

    def _admit(self, member: str, sample: Sample) -> None:
        calls = [realized(self.play, sample, "grant", sample.owner, member)[0]]
        joining = next((verb for verb in _data("joining") if self.play.realizations(self.entity, verb)), None)
        calls += [realized(self.play, sample, joining, member)[0]] if joining else []
        self.script.add("when", f"{sample.owner} shares {sample} with {member}{', who joins' * bool(joining)}", calls)
        self.play.show_presence(member, sample)

    def _denied(self, kind: str, actor: str, sample: Sample, how: str = "", first: list[Call] | None = None) -> None:
        text = f"{self.script.title(self.script.present(actor))} cannot see {sample}{how}"
        self.play.check(text, [*(first or []), *self.play.shut_out(actor, sample)], "permit", self._id(kind))

    def _write(self, kind: str, actor: str, sample: Sample) -> None:
        """The record itself is changed. What lies inside it, such as a comment, a reader may well add."""
        action = "update" if self.entity.edits else "delete"
        with self.play.standing_for(self._id(kind)):
            act(self.play, Sentence(f"{actor} cannot {action} {sample}", actor, action, str(sample), denied=True))
