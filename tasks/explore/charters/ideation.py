"""Test ideas from what a session saw and missed. Nothing in one depends on the time, the host or a sample's name."""

from collections.abc import Iterator

from ....core.ideas import Idea, IdeaType, Origin, idea_id
from ....core.observations import Anomaly, Coverage, Observation
from ....core.words import stems
from ....sensors.support.items import MARKER
from .deeds import Deed
from .meaning import WITHOUT_THING, Need, Outcome, phrase
from .scope import Scope, control_action, route

_MAX_OF_A_KIND = 25
_MAX_FIELDS = 4
_AGAINST: dict[str, tuple[IdeaType, str]] = {
    "slow-response": ("edge", "Check that {key} answers in time, with much data too"),
    "console-error": ("negative", "Check that no page logs “{key}”"),
    "broken-link": ("negative", "Check that {key} leads somewhere, or that nothing asks for it"),
    "auth-mismatch": ("negative", "Check who is let in and who is turned away at {key}"),
    "unexpected-state": ("negative", "Check that {key} ends well, or says what went wrong"),
}


class Ideation:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._texts = {one.id: one.text for one in scope.background.requirements}
        self._meanings = {one.id: scope.language.read(one.text, one) for one in scope.background.requirements}

    def ideas(
        self, deeds: list[Deed], anomalies: list[Anomaly], coverage: list[Coverage], observations: list[Observation]
    ) -> list[Idea]:
        kinds = (self._against(anomalies, observations), self._from_deeds(deeds), self._for_the_unseen(coverage))
        found: dict[str, Idea] = {}
        for kind in kinds:
            distinct = {}
            for idea in kind:
                distinct.setdefault(idea.id, idea)
            found |= dict(list(distinct.items())[:_MAX_OF_A_KIND])
        return sorted(found.values(), key=lambda idea: (idea.type, idea.title))

    def _idea(self, kind: IdeaType, subject: tuple[str, ...], title: str, because: str, tied: list[str]) -> Idea:
        origin = Origin(kind="charter", name=self._scope.charter.name, because=MARKER.sub("…", because))
        name, wordings = idea_id(kind, *subject), {one: self._texts[one] for one in tied}
        return Idea(id=name, type=kind, title=title, requirements=tied, origins=[origin], wordings=wordings)

    def _tied(self, action: str, thing: str, *outcomes: Outcome, actor: str = "") -> list[str]:
        """The requirements that speak of this action on this thing. A refusal is also about whom it meets."""
        return [
            name
            for name, meaning in self._meanings.items()
            if (action in WITHOUT_THING or (thing and meaning.thing == thing))
            and any((action, outcome) in _main(meaning.needs) for outcome in outcomes)
            and (not actor or actor in meaning.actors)
        ]

    def _against(self, anomalies: list[Anomaly], observations: list[Observation]) -> Iterator[Idea]:
        scope = self._scope
        for anomaly in (one for one in anomalies if one.category in _AGAINST):
            kind, title = _AGAINST[anomaly.category]
            seen = observations[anomaly.observations[0] - 1] if anomaly.observations else None
            url = next((url for url in (anomaly.url, seen.page if seen else "") if scope.things_at(url)), "")
            action = control_action(scope.last_words(url), scope.language)
            action = action or ("create" if not seen or seen.is_write else "view")
            outcome = "denied" if anomaly.category == "auth-mismatch" else "done"
            tied = self._tied(action, next(reversed(scope.things_at(url)), ""), outcome)
            yield self._idea(
                kind, (anomaly.category, anomaly.key), title.format(key=anomaly.key.strip()), anomaly.message, tied
            )

    def _from_deeds(self, deeds: list[Deed]) -> Iterator[Idea]:
        scope = self._scope
        signing = any(
            action in WITHOUT_THING for one in scope.charter.criteria for action in scope.language.actions(one.text)
        )
        for deed in sorted((deed for deed in deeds if deed.action != "form"), key=lambda deed: deed.action == "view"):
            action, thing, actor = deed.action, deed.thing, deed.seen.actor
            if not (signing if action in WITHOUT_THING else thing in scope.things or (thing and scope.holds(deed.url))):
                continue
            do, doing = phrase("do", action, thing), phrase("doing", action, thing)
            if deed.outcome == "denied":
                title = f"Check that {actor or 'somebody without the right'} cannot {do}, at {route(deed.url)} too"
                tied = self._tied(action, thing, "denied", actor=actor)
                yield self._idea("negative", (action, thing, "denied", actor), title, str(deed), tied)
            elif deed.outcome == "objected":
                title = f"Check that bad input is rejected with a reason when {doing}, and that nothing is kept"
                tied = self._tied(action, thing, "objected")
                yield self._idea("negative", (action, thing, "objected"), title, deed.seen.objection or str(deed), tied)
            else:
                title = f"Check that one can {do}" + ", and that it lasts" * (deed.seen.is_write or deed.seen.stored)
                title = f"Check that one can {do}" if action in WITHOUT_THING else title
                yield self._idea("happy", (action, thing), title, str(deed), self._tied(action, thing, "done"))
                if deed.fields and action in ("create", "update"):
                    fields = ", ".join(deed.fields[:_MAX_FIELDS])
                    title = f"Try empty, very long and unusual values in {fields} when {doing}"
                    tied = self._tied(action, thing, "objected")
                    yield self._idea("edge", (action, thing, "values"), title, str(deed), tied)

    def _for_the_unseen(self, coverage: list[Coverage]) -> Iterator[Idea]:
        for one in (one for one in coverage if one.status != "observed"):
            meaning = self._scope.language.read(one.criterion)
            named = [one.requirement] if one.requirement in self._meanings else []
            tied = named or self._tied(meaning.needs[0][0], meaning.thing, meaning.needs[0][1])
            because = f"The session did not see {'; '.join(one.missing)}."
            yield self._idea("edge", stems(one.criterion), f"Try by hand: {one.criterion}", because, tied)


def _main(needs: tuple[Need, ...]) -> tuple[Need, ...]:
    """A requirement that looks at a list only to see what an action did is not about the list."""
    acts = any(action != "view" and outcome == "done" for action, outcome in needs)
    return tuple(need for need in needs if not (acts and need == ("view", "done")))
