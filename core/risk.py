"""How much it would matter if a requirement were not met. It orders a report, and decides no verdict."""

from collections.abc import Collection
from typing import Any, Literal

from .record import Record
from .requirements import Requirement
from .scenarios import Scenario
from .words import data_file, phrases_in, split

Level = Literal["high", "medium", "low"]
LEVELS: tuple[Level, ...] = ("high", "medium", "low")


class Risk(Record):
    level: Level
    reason: str


def _table(name: str) -> Any:
    return data_file(__file__, "risk.yaml")[name]


def hazard_in(acts: Collection[str]) -> str:
    """What is at stake in these kinds of claim or names of calls, if anything."""
    return next((hazard for hazard, kinds in _table("acts").items() if not set(kinds).isdisjoint(acts)), "")


def risk_of(requirement: Requirement, scenario: Scenario | None = None) -> Risk:
    if stated := _stated(requirement):
        return stated
    steps = [step for step in scenario.steps if step.role != "given"] if scenario else []
    acts = {claim.kind for claim in requirement.claims} | {call.do for step in steps for call in step.calls}
    if hazard := hazard_in(acts) or _hazard_named(requirement.text):
        return Risk(level="high", reason=f"It is about {hazard}.")
    if any(claim.mood == "cannot" and claim.actor for claim in requirement.claims):
        return Risk(level="high", reason="It says what somebody must not be able to do.")
    if not acts.isdisjoint(_table("changing")):
        return Risk(level="medium", reason="It is about changing records.")
    if steps and scenario and not (scenario.written or scenario.sensor):
        return Risk(level="low", reason="It is about what is shown.")
    return Risk(level="medium", reason="Nothing says how much it matters.")


def _stated(requirement: Requirement) -> Risk | None:
    for tag in requirement.tags:
        if (words := split(tag))[:1] == ["risk"] and (level := _level(words[1:] or ["high"])):
            return Risk(level=level, reason=f"It is tagged {tag}.")
    if level := _level([word for word in split(requirement.priority) if not word.isdecimal()]):
        return Risk(level=level, reason=f"Its priority is {requirement.priority}.")
    return None


def _level(words: list[str]) -> Level | None:
    return next((level for level in LEVELS if " ".join(words) in _table("priorities")[level]), None)


def _hazard_named(text: str) -> str:
    return next((hazard for hazard, words in _table("words").items() if phrases_in(text, words)), "")
