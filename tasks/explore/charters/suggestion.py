"""A first draft of a charter, from the requirements of an area and from the map."""

from collections import Counter

import inflection

from ....core.appmap import VISITOR
from ....core.charters import Charter, Criterion
from ....core.requirements import Requirement
from ....core.words import identifier, stems
from .meaning import WITHOUT_THING, Language, Meaning, fill, meanings, phrase
from .scope import Background, Scope, area_nouns

_MAX_RISKS = 8
_MAX_CRITERIA = 100


def suggest(area: str, background: Background) -> Charter:
    nouns = area_nouns(area, background.language())
    under_heading = [one for one in background.requirements if one.area and stems(one.area) == stems(area)]
    covers = _covers(nouns, under_heading, background)
    language = background.language(*(noun for noun in covers if not noun.startswith("/")))
    read = {one.id: language.read(one.text, one) for one in background.requirements}
    related = under_heading or [one for one in background.requirements if read[one.id].thing in covers]
    meant = {one.id: read[one.id] for one in related}
    charter = Charter(
        name=identifier(area, "area").replace("_", "-"),
        mission=f"Explore {area}, to find where the application surprises its users or departs from its requirements.",
        area=area,
        covers=covers,
        criteria=[Criterion(requirement=one.id, text=one.text[:2000]) for one in related[:_MAX_CRITERIA]],
    )
    scope = Scope(charter, background)
    charter.criteria = charter.criteria or _from_the_map(scope)
    charter.risks = _risks(scope, meant)[:_MAX_RISKS]
    charter.actors = _actors(scope, meant)
    return charter


def _covers(nouns: list[str], requirements: list[Requirement], background: Background) -> list[str]:
    """A heading such as “Access” names no thing. Then the area is the things that its requirements speak of."""
    language = background.language()
    named = [thing for noun in nouns if not noun.startswith("/") for thing in language.things(noun)]
    paths = [noun for noun in nouns if noun.startswith("/")]
    spoken = [thing for one in requirements if (thing := _subject(one, language))]
    plain = [noun if noun in paths else inflection.singularize(noun) for noun in nouns]
    unknown = [noun for noun in plain if not language.things(noun)]
    return [*dict.fromkeys([*named, *unknown] if named or not spoken else [*paths, *spoken])]


def _subject(requirement: Requirement, language: Language) -> str:
    meaning = language.read(requirement.text, requirement)
    if meaning.needs[0][0] in WITHOUT_THING:
        return ""
    slots = [claim.slots[slot] for claim in requirement.claims for slot in ("entity", "listed") if slot in claim.slots]
    return meaning.thing or inflection.singularize(next(filter(None, map(language.nouns, slots)), ""))


def _from_the_map(scope: Scope) -> list[Criterion]:
    known = {"create": "create", "update": "update", "delete": "delete", "search": "search", "grant": "share"}
    entities = [entity for entity in scope.background.app.entities if scope.names(entity.name)]
    doable = [(known[action], entity.name) for entity in entities for action in entity.actions if action in known]
    todo = [*(("view", thing) for thing in sorted(scope.things)), *doable]
    return [Criterion(text=f"Somebody can {phrase('do', action, thing)}.") for action, thing in todo]


def _risks(scope: Scope, meant: dict[str, Meaning]) -> list[str]:
    found = [
        f"{finding.kind.replace('_', ' ').capitalize()} at {'/' + '/'.join(scope.below(finding.url))}, as seen before"
        for finding in scope.background.app.findings
        if scope.holds(finding.url)
    ]
    entities = [entity for entity in scope.background.app.entities if scope.names(entity.name)]
    for kind, template in meanings("risks").items():
        ids: dict[tuple[str, str], list[str]] = {(kind, e.name): [] for e in entities if kind in e.actions}
        for name, meaning in meant.items():
            for action, outcome in meaning.needs:
                if kind in (action if outcome == "done" else "", outcome):
                    ids.setdefault((action, meaning.thing), []).append(name)
        for (action, thing), names in ids.items():
            words = {form: phrase(form, action, thing) for form in ("do", "doing")}
            found.append(fill(template, thing, ids=", ".join(names), **words))
    return list(dict.fromkeys(found))


def _actors(scope: Scope, meant: dict[str, Meaning]) -> list[str]:
    """First those who are meant to do the most, then those to be refused, then whoever else gets there."""
    doing = Counter(a for one in meant.values() for a in one.actors[:1] if any(o == "done" for _, o in one.needs))
    named = [actor for meaning in meant.values() for actor in meaning.actors[:1]]
    configured = [*scope.background.config.actors]
    able = [actor for actor in configured if any(actor in screen.actors for screen in scope.screens)]
    return [*dict.fromkeys([*(actor for actor, _ in doing.most_common()), *named, *(able or configured), VISITOR])]
