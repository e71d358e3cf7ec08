"""Test ideas from a requirement's own content. Nothing in one depends on the application, or on the time."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ...core.ideas import IDEA_TYPES, Idea, Origin, idea_id
from ...core.requirements import Requirement
from ...core.scenarios import Scenario
from .cues import from_cues
from .deeds import Deed, deeds_of, from_any_deed, from_deed, from_rules, sure_claims
from .limits import from_limits, has_limit
from .seed import Seed, family
from .sentences import Condition, Demand, Outline, any_of

MAX_OF_A_TYPE = 5
_FLAWS = ("rejects", "create_flawed", "wrong_password")
"""Such a requirement is about bad input. Its condition and its action only set the scene."""


@dataclass(frozen=True)
class Seedling:
    idea: Idea
    seed: Seed

    def is_played_in(self, scenario: Scenario) -> bool:
        """Whether a scenario that Surveyor planned does what this idea asks. Its rule says by which call."""
        sign = self.seed.entry.get("played")
        if not isinstance(sign, dict):
            return bool(sign and scenario.steps)
        calls = [call for step in scenario.steps for call in step.calls if call.do == sign["do"]]
        number = re.sub(r"\D", "", self.seed.blanks.get(sign.get("length", ""), ""))
        return any(str(c.args.get("length", "")) == number and c.args.get("value") == sign.get("value") for c in calls)


def seed_ideas(requirements: Iterable[Requirement], roles: Collection[str] = ()) -> list[Idea]:
    """`roles` are those of the project's actors, each of whom is tried against an "only"."""
    return [one.idea for requirement in requirements for one in seedlings(requirement, roles)]


def seedlings(requirement: Requirement, roles: Collection[str] = ()) -> list[Seedling]:
    """The most particular come first. A type for which the content gives nothing gets one general idea."""
    outline = Outline(requirement)
    deeds = deeds_of(requirement, outline)
    particular = _grown(_seeds(requirement, outline, deeds, roles), requirement, outline)
    general = _grown(_last_resort(outline, deeds), requirement, outline)
    return [
        one
        for kind in IDEA_TYPES
        for one in [one for one in particular if one.idea.type == kind][:MAX_OF_A_TYPE]
        or [one for one in general if one.idea.type == kind][:1]
    ]


def _seeds(requirement: Requirement, outline: Outline, deeds: list[Deed], roles: Collection[str]) -> Iterator[Seed]:
    for number, demand in enumerate(outline.demands):
        yield _as_written(demand, "" if number else outline.outcome)
    for demand in outline.demands:
        yield from from_limits(demand, requirement.claims)
    yield from from_rules(requirement)
    flawed = any(claim.kind in _FLAWS for claim in sure_claims(requirement))
    for demand in outline.demands:
        for condition in () if flawed else demand.conditions:
            yield from _from_condition(condition, demand)
    for deed in () if flawed else deeds:
        yield from from_deed(deed, roles)
    for demand in () if flawed or any(deed.fields for deed in deeds) else outline.demands:
        yield from from_cues(demand, outline)


def _as_written(demand: Demand, outcome: str) -> Seed:
    setting = ", ".join(map(str, demand.conditions))
    unhappy = demand.forbids or any(map(_is_trouble, demand.conditions))
    said = f"{setting}, expect {demand.expected}" if setting else f"expect {demand.expected}"
    return Seed("forbidden" if unhappy else "wanted", "", {"said": said + outcome})


def _is_trouble(condition: Condition) -> bool:
    return all(any_of("troubles").search(part) for part in condition.text.split(" or "))


def _from_condition(condition: Condition, demand: Demand) -> Iterator[Seed]:
    blanks = {"condition": condition.text, "expected": demand.expected, "outcome": demand.outcome}
    kind = next((kind for kind in ("exception", "state", "order") if any_of(kind).match(condition.word)), "trigger")
    troubled = kind in ("state", "trigger") and _is_trouble(condition)
    if not has_limit(str(condition)):
        yield from family("trouble" if troubled else kind, str(condition), **blanks)
    # "A and B" joins conditions only where each is a clause. Otherwise it joins two names.
    for joint, rule in ((" or ", "either"), (" and ", "both")):
        parts = re.split(joint, condition.text, flags=re.I)
        if kind in ("state", "trigger") and len(parts) > 1 and all(any_of("finite").search(part) for part in parts):
            for part in parts:
                yield from family(rule, str(condition), part=part.strip(", "), **blanks)


def _last_resort(outline: Outline, deeds: list[Deed]) -> Iterator[Seed]:
    for demand in outline.demands:
        for condition in (one for one in demand.conditions if not any_of("exception").match(one.word)):
            yield from family("event", str(condition), condition=condition.text, outcome=demand.outcome)
    for deed in deeds:
        yield from from_any_deed(deed)
    for demand in outline.demands:
        yield from family("barring" if demand.forbids else "holding", "", outcome=demand.outcome)


def _grown(seeds: Iterator[Seed], requirement: Requirement, outline: Outline) -> list[Seedling]:
    """An id is made of the rule and the author's words, so it outlasts a change elsewhere in the sentence."""
    grown: dict[str, Seedling] = {}
    for seed in seeds:
        if all(seed.filling):
            filling = [outline.restored(str(words)) for words in seed.filling]
            title = outline.restored(seed.entry["title"].format(**seed.blanks))
            idea = Idea(
                id=idea_id(seed.entry["type"], requirement.id, seed.rule, *filling, length=12),
                type=seed.entry["type"],
                title=title[0].upper() + title[1:],
                requirements=[requirement.id],
                origins=[Origin(kind="requirement", name=requirement.id, because=outline.restored(seed.because))],
                wordings={requirement.id: requirement.text},
            )
            grown.setdefault(idea.id, Seedling(idea, seed))
    return list(grown.values())
