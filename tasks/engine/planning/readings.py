"""Claims whose kind or slots only the application, or the claims around them, can settle."""

from ....core.requirements import Claim
from . import (
    commands,
    remarks,
    settling_actions,
    settling_buttons,
    settling_holders,
    settling_outcomes,
    settling_records,
    settling_rules,
    settling_searches,
)
from .script import Script, Slots, handles
from .settling import Around
from .vocabulary import NoPath, Vocabulary

_IN_ORDER = (
    settling_buttons, settling_actions, commands, remarks, settling_holders, settling_searches, settling_records,
    settling_rules, settling_outcomes,
)  # fmt: skip
_RULES = [rule for module in _IN_ORDER for rule in module.settles]


def settled(claims: list[Claim], vocabulary: Vocabulary) -> list[Claim]:
    """Each rule in turn may change a claim. It sees the claims before it settled, and those after it as read."""
    done: list[Claim] = []
    while claims:
        first, *claims = claims
        result = _settled(first, Around(vocabulary, done, claims))
        done, claims = (done, [*result, *claims]) if isinstance(result, list) else ([*done, result], claims)
    return done


def _settled(claim: Claim, around: Around) -> Claim | list[Claim]:
    for kinds, rule in _RULES:
        if claim.kind in kinds:
            if isinstance(result := rule(claim, around), list):
                return result
            claim = result
    return claim


@handles("checked", "then")
def checked(script: Script, claim: Claim, slots: Slots) -> None:
    """The check was written with the action."""


@handles("feature", "given", "when")
def feature(script: Script, claim: Claim, slots: Slots) -> None:
    if name := slots.take("feature"):
        raise NoPath(f"Surveyor cannot tell whether “{name}” is switched on", name, "partial")


@handles("act", "when", "can", "cannot")
@handles("open", "when", "can", "cannot")
def unsettled(script: Script, claim: Claim, slots: Slots) -> None:
    if claim.kind == "open":
        raise NoPath(f"To open {slots.take('entity')} may be to create it or to view it; say which", basis="partial")
    verb, thing = slots.take("verb"), script.words.thing(slots.take("entity"), script.entity)
    raise NoPath(f"Exploration found nothing of {thing.entity.name} that goes by the verb “{verb}”", verb)


@handles("after_deletion", "when", "can", "cannot")
def after_deletion(script: Script, claim: Claim, slots: Slots) -> None:
    raise NoPath("Of a deleted record, Surveyor checks only that it is no longer listed", basis="partial")


@handles("seen_while_narrowed", "then")
def seen_while_narrowed(script: Script, claim: Claim, slots: Slots) -> None:
    raise NoPath("The sentence doesn't say which records the search or the filter should leave", basis="partial")
