"""Claims as steps: what to do and what to observe, in the domain's words and free of any clicks."""

from typing import Literal

from .record import Record, Source, Stored

SabotageKind = Literal["swallow", "skip", "permit", "substitute", "conceal", "divert", "plant"]
Argument = str | int | bool | list[str]
Sense = Literal["presence", "absence", "count", "state", "view", "message", "error", "refusal"]
"""What a written check can show. A `view` is the state of the window alone. A `message` is no evidence of a write."""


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
    open_to: list[SabotageKind] = []
    """In a written scenario: how this step can be sabotaged. Which of them it needs is known only from a trial."""
    sense: Sense | None = None
    """Set on a written check, in place of `broken_by`."""
    clause: int | None = None
    """The index of the scenario's clause that it was planned for."""


class Gap(Record):
    """Why a requirement has no test."""

    basis: Literal["partial", "no_path", "no_writes", "no_actor", "blocked", "unbound", "manual", "retired"]
    reason: str
    words: str = ""
    offers: list[str] = []
    """What the application or the configuration has where those words were looked for."""


class Authorship(Record):
    """Where a scenario's steps were written, if Surveyor did not plan them."""

    sources: list[Source]
    proposed: bool = False
    """By a model or an agent, and not approved yet."""
    covers: bool = False
    """Whether its checks are the requirement's own claims, so that nobody has to vouch for them."""
    samples: dict[str, str] = {}
    """The template of each placeholder."""
    avoid: list[str] = []
    """Words on controls that its steps must leave alone."""


class Scenario(Record):
    requirement: str
    text: str
    area: str = ""
    origin: Literal["requirement", "use_case", "variant"] = "requirement"
    """For the last two, `requirement` is an id that no requirement has."""
    sensor: Literal["", "command", "api"] = ""
    """What it is played through, if not the browser."""
    steps: list[Step] = []
    gap: Gap | None = None
    clauses: list[str] = []
    """The words of each claim that was planned."""
    meanings: dict[str, str] = {}
    """The promoted synonyms that it may rest on."""
    read_as: str = ""
    """The plain sentence that was planned, if the grammar could not place the author's."""
    written: Authorship | None = None
    steps_digest: str = ""
    """A hash of all that people had written for the requirement, whether or not it was used."""


class Scenarios(Stored):
    file = "scenarios.json"
    made_by = "bdd"

    scenarios: list[Scenario]
    features: dict[str, str] = {}
    """The Gherkin, by its path in the project."""
