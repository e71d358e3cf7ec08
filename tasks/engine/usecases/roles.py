"""Access variants of a requirement that grants by a role or a group: a throwaway account tries before it and after."""

from collections.abc import Iterator
from dataclasses import dataclass

from ....core.requirements import Claim, Mood
from ....core.scenarios import Scenario
from ..planning import staging
from ..planning.script import HANDLERS, Slots, doubting
from .play import Play

_ABILITIES = {
    "create": ("create", "entity"),
    "update": ("update", "entity"),
    "delete": ("delete", "entity"),
    "look_at": ("view", "entity"),
    "try_list": ("view", "listed"),
}
"""For the call by which an account uses its new right: the kind of claim, and the slot that names the record."""


@dataclass(frozen=True)
class RoleGrant:
    role: str
    call: str
    entity: str

    def write(self, play: Play, before: str, after: str) -> None:
        """`before` and `after` are the two variants' ids."""
        script = play.script
        maker = staging.throwaway(script, f"a {staging.account_entity(script).name}", None).owner
        kind, slot = _ABILITIES[self.call]
        ability, membership = {slot: f"a {self.entity}"}, {"entity": self.role, "member": "that user"}

        def claim(kind: str, mood: Mood, actor: str, slots: dict[str, str]) -> None:
            script.facts.pop("object", None)  # Each attempt has a record of its own.
            HANDLERS[kind][0](script, Claim(words="", kind=kind, mood=mood, actor=actor, slots=slots), Slots(slots))

        with play.standing_for(before) as checks:
            claim(kind, "cannot", "that user", ability)
        cause = f"nothing says that this needs “{self.role}”, so it counts as open to all if any account can do it"
        for check in checks:
            check.calls.insert(0, doubting(cause))
        claim("grant", "when", maker, membership)
        with play.standing_for("") as checks:
            claim(kind, "can", "that user", ability)
        for check in checks:  # The requirement answers for that.
            check.role, check.broken_by = "control", None
        claim("revoke", "when", maker, membership)
        with play.standing_for(after):
            claim(kind, "cannot", "that user", ability)


def role_grants(scenarios: list[Scenario]) -> list[RoleGrant]:
    """One for each role that a requirement gives, unless a requirement also takes it away and so says it all."""
    taken = {
        str(call.args["option"])
        for scenario in scenarios
        for step in scenario.steps
        for call in step.calls
        if call.do == "put_option" and not call.args["chosen"]
    }
    grants = {grant.role: grant for scenario in scenarios for grant in _granted_in(scenario)}
    return [grant for role, grant in grants.items() if role not in taken]


def _granted_in(scenario: Scenario) -> Iterator[RoleGrant]:
    """A check that fails when the choice of an option is sabotaged shows what the option allows."""
    for before, step in zip(scenario.steps, scenario.steps[1:], strict=False):
        cause = scenario.steps[step.broken_by.step].calls if step.broken_by else []
        choice = next((call for call in cause if call.do == "put_option" and call.args["chosen"]), None)
        used = before.calls[-1] if before.role == "when" and before.calls else None
        if choice and used and used.actor == choice.record and used.do in _ABILITIES:
            yield RoleGrant(str(choice.args["option"]), used.do, used.entity)
