"""The writes that change who belongs where."""

from functools import partial

from ....core.requirements import Claim
from ....core.words import article
from . import staging
from .deeds import Deed
from .script import Check, Script, Slots
from .vocabulary import NoPath, bare, is_definite


def membership(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    """Sharing a record with another actor, or choosing a group or role for a throwaway account."""
    granting, phrase, member = claim.kind == "grant", slots.take("entity"), slots.take("member")
    thing = script.words.find_thing(phrase := phrase or "it", script.entity)
    if thing and thing.entity.sharing:
        if granting and script.words.same(slots.peek("level"), thing.entity.sharing.level):
            slots.take("level")
        return _sharing(script, phrase, member or script.facts.get("member", ""), actor, granting=granting)
    accounts = staging.account_entity(script) if not thing or script.account or thing.entity.account else None
    option = script.words.option(accounts, phrase) if accounts else None
    if accounts and not option and is_definite(phrase) and script.facts.get("option"):
        earlier = script.words.option(accounts, script.facts["option"])
        option = earlier if earlier and script.words.same(bare(phrase), earlier[0].label) else None
    if not option:
        raise NoPath(f"Exploration found no way to add somebody to “{phrase}”", phrase)
    (what, label), first = option, not script.account
    sample = staging.throwaway(script, member, actor)
    if first and not granting:
        sample.made = script.set_up(
            f"{sample} has “{label}”", staging.choosing(sample, what.key, label, chosen=True), sample.made
        )
    script.facts["option"] = f"{label} {what.label}"
    *prepare, act = staging.choosing(sample, what.key, label, chosen=granting)
    form = sample.entity.edit_form(what.key)
    assert form

    def has(chosen: bool) -> Check:
        call = sample.call(
            "form_has_option", manner="afresh", form=form.name, key=what.key, option=label, chosen=chosen
        )
        return f"{sample} {'has' if chosen else 'does not have'} “{label}” in {what.label}", [call]

    verb, rest = (
        (("add", "adds"), f"{sample} to “{label}”") if granting else (("remove", "removes"), f"{sample} from “{label}”")
    )
    done, undone = partial(has, granting), partial(has, not granting)
    return Deed(verb, rest, sample, prepare, act, form.effect, [], done, undone, sample.original.name)


def _sharing(script: Script, phrase: str, member_phrase: str, actor: str | None, *, granting: bool) -> Deed:
    sample = staging.target(script, phrase, actor)
    sharing = sample.entity.sharing
    assert sharing
    member = script.words.actor(member_phrase, denied=True)
    if member not in script.words.actors or member in (sample.owner, actor) or member is None:
        raise NoPath(f"No other actor in surveyor.yaml stands for “{member_phrase}”", member_phrase, "no_actor")
    if not granting and not sharing.revoke:
        raise NoPath(f"Exploration found no way to remove somebody from {article(sample.entity.name)}")
    script.present(member)
    script.facts["member"] = member_phrase
    staging.addressed(script, sample)
    if not granting:
        staging.share(script, sample, member)

    def sees(can: bool) -> Check:
        calls = [sample.call("look_at", member, "afresh"), sample.call("reveals" if can else "reveals_nothing")]
        return f"{member} {'can' if can else 'cannot'} see {sample}", calls

    act = sample.call("grant" if granting else "revoke", member=member)
    effect = sharing.revoke.effect if sharing.revoke and not granting else sharing.grant.effect
    verb, rest = (
        (("add", "adds"), f"{member} to {sample}") if granting else (("remove", "removes"), f"{member} from {sample}")
    )
    after = partial(sample.members.add if granting else sample.members.discard, member)
    done, undone = partial(sees, granting), partial(sees, not granting)
    return Deed(verb, rest, sample, [], act, effect, [], done, undone, member, after)
