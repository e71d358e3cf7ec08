"""How much of each criterion a session got to see. That something was seen doesn't say that it is right."""

from ....core.charters import Criterion
from ....core.observations import Anomaly, Coverage, Sign
from .deeds import Deed
from .meaning import WITHOUT_THING, Meaning, Outcome, phrase
from .scope import Scope, route

_ENDINGS: dict[Outcome, str] = {
    "done": "",
    "denied": " and being turned away",
    "objected": " and the input being rejected",
}


def meaning_of(criterion: Criterion, scope: Scope) -> Meaning:
    same = (
        one for one in scope.background.requirements if (one.id, one.text) == (criterion.requirement, criterion.text)
    )
    return scope.language.read(criterion.text, next(same, None))


def cover(criterion: Criterion, deeds: list[Deed], scope: Scope) -> Coverage:
    """Observed takes each action, by the actor who is named, with its outcome, and a trace of every other word."""
    meaning = meaning_of(criterion, scope)
    about = [deed for deed in deeds if _is_about(deed, meaning, scope)]
    shown: list[Deed] = []
    missing: list[str] = []
    unseen = set(meaning.rest)
    for action, outcome in meaning.needs:
        pool = deeds if action in WITHOUT_THING else about
        alike = [deed for deed in pool if (deed.action, deed.outcome) == (action, outcome)]
        theirs = [deed for deed in alike if not meaning.actors or deed.seen.actor in meaning.actors]
        if not theirs:
            who = " or ".join(meaning.actors) or "somebody"
            missing.append(f"{who} {phrase('doing', action, meaning.thing)}{_ENDINGS[outcome]}")
        if alike:
            shown.append(best := max(theirs or alike, key=lambda deed: len(unseen & deed.words)))
            unseen -= best.words
    if shown and unseen:
        missing.append(
            "anything about " + ", ".join(f"“{word}”" for term, word in meaning.rest.items() if term in unseen)
        )
    shown += _despite(meaning, about)[:1]
    near = [deed for deed in deeds if deed.action in WITHOUT_THING and deed.action in dict(meaning.needs)]
    shown = shown or [*near, *(deed for deed in about if deed.outcome == "done")][:1]
    return Coverage(
        criterion=criterion.text,
        requirement=criterion.requirement,
        status="unobserved" if not shown else "partial" if missing else "observed",
        shown_by=[Sign(text=str(deed), observation=deed.seen.number) for deed in shown],
        missing=missing,
    )


def contradictions(criterion: Criterion, deeds: list[Deed], scope: Scope) -> list[Anomaly]:
    """A write that was accepted from somebody whom a criterion plainly forbids it. With a condition, nobody can say."""
    meaning = meaning_of(criterion, scope)
    accepted = [deed for deed in _despite(meaning, deeds) if deed.thing == meaning.thing and deed.seen.is_write]
    both_ways = any((deed.action, "done") in meaning.needs for deed in accepted)
    return [
        Anomaly(
            key=f"{deed.seen.method} {route(deed.url)}",
            category="auth-mismatch",
            severity="medium",
            url=deed.url,
            message=f"Nothing turned away {deed}, against {criterion.requirement or f'“{criterion.text}”'}.",
            count=len(accepted),
            actors=[deed.seen.actor],
            observations=[deed.seen.number],
        )
        for deed in ([] if meaning.rest or both_ways else accepted[:1])
    ]


def _despite(meaning: Meaning, deeds: list[Deed]) -> list[Deed]:
    """What the actor did, where the sentence would have them turned away."""
    done = [deed for deed in deeds if deed.outcome == "done" and deed.seen.actor in meaning.actors]
    return [deed for deed in done if (deed.action, "denied") in meaning.needs]


def _is_about(deed: Deed, meaning: Meaning, scope: Scope) -> bool:
    """A sentence that names no known thing may still name a page, by its address or its heading."""
    if meaning.thing:
        return deed.thing == meaning.thing
    own = scope.language.terms(f"{deed.thing} {deed.seen.text if deed.outcome == 'done' else ''}")
    return not meaning.rest.keys().isdisjoint(own)
