"""Requirements that need an actor who could not be signed in. The others go on."""

from ....core.requirements import Requirement
from ....core.scenarios import Gap, Scenario
from .vocabulary import Vocabulary

_ABOUT_PASSWORDS = ("sign_in", "wrong_password", "sign_out")


def barrier(requirement: Requirement, scenario: Scenario, vocabulary: Vocabulary) -> Gap | None:
    """The true cause, where a plan would fail at its first step, or was not found for want of that actor's pages."""
    door, actors = vocabulary.app.sign_in, vocabulary.actors
    if door is None or requirement.leftover:
        return None
    calls = [call for step in scenario.steps for call in step.calls]
    entering = [str(call.args["name"]) for call in calls if call.do == "sign_in" and not call.record]
    named = [vocabulary.configured(claim.actor) for claim in requirement.claims]
    needed = [*entering, *(call.actor for call in calls), *named]
    if scenario.gap and scenario.gap.basis != "partial" and door.barred and set(door.barred) >= set(actors):
        needed += door.barred
    if actor := next((name for name in needed if name in door.barred), None):
        return Gap(basis="blocked", reason=f"{door.barred[actor]}.")
    kinds = {claim.kind for claim in requirement.claims if claim.kind in _ABOUT_PASSWORDS}
    meant = entering if scenario.steps else [name for name in named if name] or list(actors)
    ways = {"basic" if door.basic and actors[n].sign_in == "form" else actors[n].sign_in for n in meant if n in actors}
    if kinds and ways == {"saved"}:
        lack = "signing out would end the session that all tests share" if "sign_out" in kinds else "has no password"
        way_on = "Check this by hand, or configure an actor with a password"
        return Gap(
            basis="no_actor", reason=f"The actor {meant[0]} signs in from a saved session, and {lack}. {way_on}."
        )
    if "sign_out" in kinds and ways == {"basic"}:
        return Gap(basis="no_path", reason="HTTP basic authentication has no way to sign out.")
    return None
