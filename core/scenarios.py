"""Claims as steps: what to do and what to observe, in the domain's words and free of any clicks."""

from typing import Literal

from .record import Record, Stored

SabotageKind = Literal["swallow", "skip", "permit", "substitute", "conceal"]
Argument = str | int | bool | list[str]


class Sabotage(Record):
    """One way to break the behaviour that a check watches."""

    kind: SabotageKind
    step: int
    """The index of the step that is tampered with."""


class Call(Record):
    """A semantic action or an oracle, by its name in tasks/automate/calls/."""

    do: str
    actor: str = ""
    entity: str = ""
    record: str = ""
    parent: str = ""
    args: dict[str, Argument] = {}
    manner: Literal["", "afresh", "held", "tried"] = ""
    """In a new browser context; with its writes held back, to be sent later; or as far as the pages allow."""


class Step(Record):
    role: Literal["given", "when", "attempt", "control", "then"]
    """An `attempt` is expected to be refused. A `control` shows that a check could have come out the other way."""
    text: str
    calls: list[Call]
    broken_by: Sabotage | None = None
    """Set on every `then`: the sabotage that must turn it red."""
    about: str = ""
    """On a check in a shared scene: the id of the access variant or invariant that it stands for."""


class Gap(Record):
    """Why a requirement has no test."""

    basis: Literal["partial", "no_path", "no_writes", "no_actor"]
    reason: str
    words: str = ""


class Scenario(Record):
    requirement: str
    text: str
    area: str = ""
    origin: Literal["requirement", "use_case", "variant"] = "requirement"
    """For the last two, `requirement` is an id that no requirement has."""
    steps: list[Step] = []
    gap: Gap | None = None


class Scenarios(Stored):
    file = "scenarios.json"
    made_by = "bdd"

    scenarios: list[Scenario]
    features: dict[str, str] = {}
    """The Gherkin, by its path in the project."""
