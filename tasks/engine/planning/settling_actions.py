"""Settling which action a verb means, and who takes it."""

import re

from ....core.appmap import Entity, Move
from ....core.requirements import Claim
from ....core.words import article, lexicon
from .settling import ACTIONS, PRONOUNS, Around, Rules, amended, in_mood, recast
from .vocabulary import Thing, bare, is_definite

settles = Rules()


# Verbs


@settles("act")
def _by_its_name(claim: Claim, around: Around) -> Claim:
    """An unknown verb may name a button ("log time") or a state ("feature an article")."""
    verb, thing = claim.slots["verb"].lower(), around.thing(phrase := claim.slots["entity"])
    for entity in around.words.app.entities:
        if around.words.same(_last_click(entity.create.reach), f"{verb} {bare(phrase)}"):
            return recast(amended(claim, entity=article(entity.name)), "create", verb="")
    if not thing:
        named = around.words.find_thing(f"{bare(phrase)} entry") if around.words.among(verb, "logging") else None
        return recast(amended(claim, entity=article(named.entity.name)), "create", verb="") if named else claim
    if around.words.among(verb, "founding") and not (is_definite(phrase) or around.before):
        return recast(claim, "create", verb="")
    value = claim.slots.get("parent", "?")
    option = around.words.named_option(thing.entity, bare(value)) or around.words.find_state(thing.entity, bare(value))
    if option and option.rival and around.words.among(verb, "classifying"):
        return recast(amended(claim, state=option.name), "set_state", verb="", parent="")
    if around.words.same(verb, "request") and around.outcome in ("asks_sign_in", "denied"):
        return recast(claim, "view", verb="")
    if kind := _done_by_a_button(thing.entity, verb, around):
        return recast(claim, kind, verb="")
    state = around.words.find_state(thing.entity, verb := lexicon("participles").get(verb.removesuffix("s"), verb))
    claim = amended(claim, verb=verb) if state else claim
    if state and (
        state.is_switch or state.name.lower().endswith(("ed", *lexicon("participles").values()))
    ):  # A checkbox "Email" emails nobody.
        return recast(claim, "set_state", verb="state")
    return claim


def _last_click(moves: list[Move]) -> str:
    return next((move.target.words for move in reversed(moves) if move.do == "click" and move.target), "")


def _done_by_a_button(entity: Entity, verb: str, around: Around) -> str:
    """The action that exploration took with a button of this verb's name."""
    ways = {"delete": entity.delete.moves if entity.delete else [], "create": entity.create.reach[-1:]}
    for kind, moves in ways.items():
        names = (move.target.words.rpartition(" to ")[2] for move in moves[:2] if move.target)
        if any(around.words.same(name, one) for name in names for one in (verb, f"{verb} {entity.name}")):
            return kind
    return ""


@settles("restore")
def _out_of_a_state(claim: Claim, around: Around) -> Claim:
    """To restore an archived note is to undo that."""
    thing = around.thing(claim.slots["entity"])
    if not thing or len(thing.states) != 1 or not thing.states[0].is_switch:
        return claim
    return recast(amended(claim, state=f"not {bare(claim.slots['entity']).split()[0].lower()}"), "set_state", verb="")


@settles("set_state")
def _of_a_field(claim: Claim, around: Around) -> Claim:
    """To set "a bill's status" to paid is to choose an option."""
    record, _, name = claim.slots.get("entity", "").rpartition("'s ")
    thing = around.thing(record) if record else None
    if not (thing and around.words.find_field(thing.entity, name)):
        return claim
    return recast(amended(claim, entity=record, field=name), "assign", state="value")


@settles("set_state", "set_all", "bulk", "in_state")
def _ticking_off(claim: Claim, around: Around) -> Claim:
    """To tick something off is to complete it, with a checkbox or without."""
    word, thing = claim.slots.get("state", "").lower(), around.thing(claim.slots.get("entity", ""))
    if not thing:
        return claim
    ticks = re.fullmatch(r"(un)?(?:tick|(?<=un)check|check(?=.* off)|cross)(?:ed)?( off)?", word)
    if ticks and (ticks[2] or not around.words.find_state(thing.entity, word)):
        claim = amended(claim, state=(word := "incomplete" if ticks[1] else "complete"))
    if (reason := claim.slots.get("reason")) and around.words.find_state(thing.entity, f"{word} as {reason}"):
        return recast(amended(claim, state=f"{word} as {reason}"), reason="")
    if means := claim.slots.get("means"):
        wanted = around.words.find_state(thing.entity, word)
        made = around.words.find_state(thing.entity, "tick" if means == "checkbox" else means.lower())
        if wanted and made and (made == wanted or (means == "checkbox" and made == ~wanted)):
            return recast(claim, means="")
    return claim


@settles("set_state")
def _by_the_forms_own_button(claim: Claim, around: Around) -> Claim | list[Claim]:
    """Where the form for a new post is sent with "Publish", to publish one is to create it."""
    verb, thing = claim.slots.get("state", "").lower(), around.thing(phrase := claim.slots.get("entity", ""))
    if not thing or around.words.find_state(thing.entity, verb) or claim.mood == "cannot":
        return claim
    # Whatever its button says, a record that others then see has been published.
    seen = claim.mood == "when" and any(one.slots.get("someone") or one.kind == "view" for one in around.after[:1])
    if not around.words.same(verb, _last_click(thing.entity.create.submit[:1])) and not (seen and verb == "publish"):
        return claim
    made = around.before[-1] if around.before and around.before[-1].kind == "create" else None
    if made and is_definite(phrase) and (made.actor, made.mood) == (claim.actor, claim.mood):
        return []
    return claim if is_definite(phrase) else [recast(claim, "create", state="")]


@settles("assign")
def _assigning_a_person(claim: Claim, around: Around) -> Claim:
    """To assign a user to a group is to add them to it."""
    who = claim.slots["entity"]
    if (was := claim.slots.get("was", "").strip('"')) and not is_definite(who):
        return recast(amended(claim, entity=f"a {was.lower()} {bare(who)}"), was="")
    thing = around.thing(who)
    is_person = thing.entity.account if thing else around.words.configured(who)
    return (
        recast(claim, "grant", entity="member", value="entity") if is_person and "field" not in claim.slots else claim
    )


@settles("open")
def _opening(claim: Claim, around: Around) -> Claim:
    """To open a ticket is to create it or to view it."""
    thing = around.thing(claim.slots["entity"])
    makes_them = claim.mood == "can" and thing and around.words.configured(claim.actor) in thing.entity.makers
    if (
        around.outcome in ("listed", "listed_under", "was_created")
        or "parent" in claim.slots
        or (makes_them and not around.after)
    ):
        return recast(claim, "create")
    reads = around.outcome in ("page_tells", "view") or (
        around.outcome == "update" and around.after[0].mood == "cannot"
    )
    return recast(claim, "view") if reads else claim


@settles("upload")
def _uploading(claim: Claim, around: Around) -> Claim:
    """To upload a document is to make one, where that is a kind of record."""
    is_record = around.words.find_thing(claim.slots["field"]) and "entity" not in claim.slots
    return recast(claim, "create", field="entity") if is_record else claim


@settles("create")
def _responding(claim: Claim, around: Around) -> Claim:
    """A reply is a comment, where the application has no replies."""
    verb = re.fullmatch("(comment|reply)(?: on| to)?", claim.slots.get("entity", ""))
    return amended(claim, entity=verb[1] if around.words.find_thing(verb[1]) else "comment") if verb else claim


@settles("feature")
def _evidently_on(claim: Claim, around: Around) -> Claim:
    """ "Where search is enabled…" holds if the search that the sentence goes on to use is there."""
    names = {
        "grant": "sharing",
        "revoke": "sharing",
        "download": "export",
        "filter_by": "filtering",
        "sorted": "sorting",
    }
    used = [
        name
        for one in around.after
        if one.mood in ("when", "can")
        for name in (names.get(one.kind, one.kind), one.slots.get("entity", "").removesuffix(" on"))
    ]
    return recast(claim, feature="") if any(around.words.same(claim.slots["feature"], name) for name in used) else claim


# People


@settles(*ACTIONS, "sign_in", "sign_out", "wrong_password", "create_flawed")
def _plain_role(claim: Claim, around: Around) -> Claim:
    """ "A signed-in editor" is an editor, and "the project owner" the owner."""
    found = re.fullmatch(r"((?:only )?(?:(?:an?|the|any) )?)(.+) (\S+)", claim.actor, re.IGNORECASE)
    if not found or around.words.configured(claim.actor) or not around.words.configured(found[3]):
        return claim
    idle = re.fullmatch(r"(logged|signed)[- ]in|authenticated|site|system", found[2], re.IGNORECASE)
    thing = around.words.find_thing(found[2])
    of_a_record = thing and thing.entity.sharing and thing == Thing(thing.entity)
    return claim.model_copy(update={"actor": found[1] + found[3]}) if idle or of_a_record else claim


@settles("update", "delete", "set_state")
def _whoever_made_it(claim: Claim, around: Around) -> Claim:
    """An action is tried on the actor's own record."""
    is_maker = around.words.among(bare(claim.actor), "owners") and not around.words.configured(claim.actor)
    return in_mood(claim, claim.mood, "someone") if is_maker and claim.mood != "cannot" else claim


@settles("sign_in", "sign_out")
def _whoever_has_an_account(claim: Claim, around: Around) -> Claim:
    anybody = claim.actor.lower() in ("anyone", "anybody", "everyone", "people")
    return in_mood(claim, claim.mood, "a user") if anybody and claim.mood == "when" else claim


@settles("sign_in")
def _signing_in_as(claim: Claim, around: Around) -> Claim:
    if claim.slots.get("password") == "it":
        claim = amended(claim, password="new")
    role = claim.slots.get("someone")
    unnamed = claim.actor.lower() in ("", "i", "they", "someone") or around.words.among(bare(claim.actor), "any_user")
    return recast(claim, someone="").model_copy(update={"actor": role}) if role and unnamed else claim


@settles("exists")
def _given_actor(claim: Claim, around: Around) -> Claim:
    """ "Given an editor" brings in a person, and "given a page" a record."""
    phrase = claim.slots["entity"]
    if state := claim.slots.get("state"):
        return recast(amended(claim, entity=f"a {state.removeprefix('a ')} {bare(phrase)}"), state="")
    is_actor = around.words.configured(phrase) and not around.words.find_thing(phrase)
    return recast(claim, "signed_in", entity="someone") if is_actor else claim


@settles("grant", "revoke")
def _containment(claim: Claim, around: Around) -> Claim:
    """Adding a task to a project reads like adding a member to it."""
    if claim.mood == "can" and around.outcome == "view":  # What follows is the very check that "can" would make.
        claim = claim.model_copy(update={"mood": "when"})
    granted = next((one for one in around.before if one.kind == "grant"), None)
    if granted and claim.slots.get("entity") == "it" and not around.thing(granted.slots["entity"]):
        claim = amended(claim, entity=granted.slots["entity"])
    member = claim.slots.get("member", "")
    added = around.thing(member) if member.lower() not in PRONOUNS else None
    if added and added.entity.parent and "level" not in claim.slots:
        return recast(claim, "create" if claim.kind == "grant" else "delete", member="entity", entity="parent")
    shelf = bare(claim.slots.get("entity", "")).lower()
    if added and (state := around.words.find_state(added.entity, shelf)) and state.is_switch:  # "To my favourites"
        wanted = shelf if claim.kind == "grant" else f"not {shelf}"
        return recast(amended(claim, entity=member, state=wanted), "set_state", member="")
    if added and "level" not in claim.slots and around.words.is_home_of(added.entity, claim.slots.get("entity", "")):
        return recast(claim, "create" if claim.kind == "grant" else "delete", member="entity", entity="")
    return recast(claim, member="") if member.lower() == "it" and claim.actor == "someone" else claim
