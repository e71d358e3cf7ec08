"""An act that Surveyor knows only as a button with the sentence's own verb on it."""

from ....core.requirements import Claim
from . import staging
from .deeds import Deed, listed, unlisted
from .script import Check, Script, Slots
from .settling import Around, Rules, recast
from .vocabulary import NoPath

settles = Rules()


@settles("act", "set_state", "restore")
def _by_its_button(claim: Claim, around: Around) -> Claim:
    verb = (claim.slots.get("verb") or claim.slots.get("state", "")).lower()
    thing = around.thing(claim.slots.get("entity", ""))
    if not thing or (claim.kind == "set_state" and around.words.find_state(thing.entity, verb)):
        return claim
    named = any(around.words.same(verb, command.verb) for command in thing.entity.commands)
    return recast(claim, "command", state="verb") if named else claim


def command(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    phrase, verb = slots.take("entity"), slots.take("verb")
    on_account = script.words.thing(phrase, script.entity).entity.account and script.ahead("sign_in")
    sample = (staging.throwaway if on_account else staging.target)(script, phrase, actor)
    index, known = next((n, one) for n, one in enumerate(sample.entity.commands) if script.words.same(verb, one.verb))

    def require_a_sign() -> None:
        if not known.unlists:
            raise NoPath(f"The sentence doesn't say how to see that “{known.verb}” took effect", verb, "partial")
        script.doubt(f"the sentence doesn't say that “{known.verb}” takes it off the list")

    def done() -> Check:
        require_a_sign()
        return unlisted(script, sample)

    def undone() -> Check:
        require_a_sign()
        return f"the list still has {sample}", listed(sample)

    act, rest = sample.call("command", index=index), f"“{known.verb}” on {sample}"
    affects = sample.original.name if on_account else ""
    return Deed(("use", "uses"), rest, sample, [], act, known.how.effect, known.how.moves, done, undone, affects)
