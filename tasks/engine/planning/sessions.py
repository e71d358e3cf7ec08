"""Signing in and out."""

import re

from ....core.appmap import VISITOR, SignIn
from ....core.requirements import Claim
from ....core.scenarios import Argument, Call
from ....core.words import lexicon, split
from .script import INTRUDER, Sample, Script, Slots, doubting, handles, sabotage_for, standing_in
from .vocabulary import NoPath, bare

NEWCOMER = "newcomer"
_MAX_PAGES_CHECKED = 4


def _door(script: Script) -> SignIn:
    if not (script.app.sign_in and script.words.actors):
        raise NoPath(
            "This needs a sign-in form and an actor to sign in", basis="no_actor" if script.app.sign_in else "no_path"
        )
    return script.app.sign_in


def _entering(actor: str, account: Sample | None, *, wrong: str = "") -> list[Call]:
    """`wrong` names what is mistyped: the username or the password."""
    how: dict[str, Argument] = {"name": actor, "wrong": wrong}
    if account and account.entity.account:
        how |= {"username": account.entity.account.username, "password": account.entity.account.password}
    enter = Call(do="sign_in", actor=NEWCOMER, record=account.name if account else "", args=how)
    return [Call(do="arrive", actor=NEWCOMER), enter]


def _outcome(succeeds: bool) -> Call:
    return Call(do="is_signed_in" if succeeds else "is_signed_out", actor=NEWCOMER, manner="afresh")


def signing_in(script: Script, actor: str, account: Sample | None, *, succeeds: bool) -> list[Call]:
    _door(script)
    return [*_entering(actor, account), _outcome(succeeds)]


def _configured(script: Script, claim: Claim) -> str:
    actor = script.who(claim) or next(iter(script.words.actors))
    if actor == VISITOR:
        raise NoPath("A visitor has no password to sign in with", claim.actor, "no_actor")
    return actor


@handles("sign_in", "when", "can", "cannot")
def sign_in(script: Script, claim: Claim, slots: Slots) -> None:
    _door(script)
    if not script.who(claim) and script.act:
        raise NoPath("Surveyor cannot tell who signs in", claim.actor, "partial")
    actor = script.actor = _configured(script, claim)
    account = script.account if script.account and actor == script.account.original.name else None
    if slots.peek("by_mail") and not account and "@" in script.words.actors[actor].username:
        slots.take("by_mail")
    if any(move.target and script.words.same(move.target.words, slots.peek("method")) for move in _door(script).reach):
        slots.take("method")
    if actor not in script.words.actors and not account:
        raise NoPath("Surveyor cannot tell who signs in", claim.actor, "partial")
    if script.signed_out.pop(actor, None):
        script.cause, script.affected = None, ""
    which = ""
    if account and account.previous and (which := slots.take("password")) and which != "new":
        account = account.previous
    text = f"{script.title(actor)} signs in" + (f" with the {which} password" if which else "")
    if claim.mood == "cannot":
        if not (account and script.cause_for(actor)):
            raise NoPath(
                "A refused sign-in shows something only after a change to an account that could sign in",
                basis="partial",
            )
        script.do("sign_in", text, _entering(actor, account), "swallow", "attempt")
        script.check("no session is opened", [_outcome(False)], broken_by=script.cause_for(actor))
        return
    if not account:
        locked = [Call(do="arrive", actor=NEWCOMER), _outcome(False)]
        script.add("given", "the application asks a visitor to sign in", locked)
    script.do("sign_in", text, _entering(actor, account)[not account :], "swallow")
    if claim.mood == "can":
        script.check("a new window is signed in too", [_outcome(True)], broken_by=script.cause if account else None)


@handles("signed_in", "given", "when", "then")
def signed_in(script: Script, claim: Claim, slots: Slots) -> None:
    actor = script.person(slots.take("someone"), claim.mood)
    if actor not in script.words.actors or not actor or (claim.mood != "then" and script.act):
        raise NoPath("Surveyor cannot tell who is signed in", basis="partial")
    if claim.mood != "then":
        script.actor = script.present(actor)
    elif script.did == "sign_in" and actor == script.actor:
        script.check("a new window is signed in too", [_outcome(True)])
    else:
        raise NoPath("The sentence doesn't sign in first", basis="partial")


@handles("greets", "then")
def greets(script: Script, claim: Claim, slots: Slots) -> None:
    whose, place = slots.take("someone"), slots.take("margin").lower()
    actor = (script.person(whose, "can") if whose else None) or script.actor or next(iter(script.words.actors), "")
    if actor not in script.words.actors or (script.act and (script.did, script.actor) != ("sign_in", actor)):
        raise NoPath("Surveyor cannot tell whose name the page should show", basis="partial")
    if not script.act:
        opening = Call(do="open", actor=script.present(actor), args={"address": _door(script).home})
        script.add("when", f"{actor} opens the first page", [opening])
    stranger = script.present(next((name for name in script.words.actors if name != actor), VISITOR))
    margin = next((name for name, words in lexicon("margins").items() if set(split(place)) & set(words)), "")
    args: dict[str, Argument] = {"name": script.words.actors[actor].username, "margin": margin, "stranger": stranger}
    unsure = doubting("their name may be another than their username, or stand in a menu")
    call = Call(do="greets", actor=NEWCOMER if script.act else actor, args=args)
    script.check_shown(f"the page names {actor}, as it does not for {script.title(stranger)}", [unsure, call])


@handles("wrong_password", "when", "cannot")
def wrong_password(script: Script, claim: Claim, slots: Slots) -> None:
    _door(script)
    actor = script.who(claim.model_copy(update={"mood": "when"}))
    actor = actor if actor in script.words.actors and actor else next(iter(script.words.actors))
    script.add("given", f"{actor}'s real password works", signing_in(script, actor, None, succeeds=True))
    wrong = "username" if slots.take("stranger") else "password"
    if wrong == "username" and _door(script).is_by_key:
        raise NoPath("The sign-in form asks for no username")
    text = f"somebody signs in as {actor} with a wrong {wrong}"
    script.attempts = [script.do("wrong_password", text, _entering(actor, None, wrong=wrong), "substitute", "attempt")]
    script.actor = NEWCOMER
    if claim.mood == "cannot":
        script.check("no session is opened", [_outcome(False)])


@handles("refuse_sign_in", "then")
def refuse_sign_in(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "wrong_password":
        raise NoPath("The sentence doesn't say which sign-in is refused", basis="partial")
    script.check("no session is opened", [_outcome(False)])


def _gist(saying: str) -> list[str]:
    """The words that a message must have, or others for the same fault."""
    for phrase, word in lexicon("faults").items():
        saying = re.sub(rf"\b(?:{phrase})\b", word, saying, flags=re.IGNORECASE)
    idle = ("is", "are", "was", "were", "or", *lexicon("articles"))
    return [word for word in split(saying) if word not in idle]


@handles("error", "then")
def error(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did not in ("wrong_password", "flawed"):
        raise NoPath("The sentence doesn't name a mistake that the message follows", basis="partial")
    saying = slots.take("saying")
    words = [saying.strip('"')] if saying.startswith('"') else _gist(saying)
    for attempt in script.attempts:
        call = Call(do="objects", actor=script.actor, args={"words": words})
        script.check_at_once(attempt, "an error message is shown", [call])


@handles("lands", "then")
def lands(script: Script, claim: Claim, slots: Slots) -> None:
    phrase = slots.take("screen")
    if script.did != "sign_in" or script.actor not in script.words.actors:
        raise NoPath("Surveyor checks where the browser arrives only after an actor signs in", phrase, "partial")
    screens = script.words.screens(phrase)
    landing = [screen for screen in screens if screen.address == _door(script).landing.get(script.actor)]
    if not (screen := landing[0] if landing else script.words.screen(phrase)):
        raise NoPath(f"{'Several screens go' if screens else 'No screen goes'} by the name “{bare(phrase)}”", phrase)
    call = Call(do="is_at", actor=NEWCOMER, args={"address": screen.address})
    script.check(f"the browser is on {phrase}", [call])


@handles("sign_out", "when", "can")
def sign_out(script: Script, claim: Claim, slots: Slots) -> None:
    if not (how := _door(script).sign_out):
        raise NoPath("Exploration found no way to sign out")
    actor = script.actor = _configured(script, claim)
    if actor not in script.words.actors:
        raise NoPath("Surveyor signs out only configured actors", claim.actor, "partial")
    script.add(
        "given", f"{actor} is signed in, in a session of their own", signing_in(script, actor, None, succeeds=True)
    )
    if any(move.target and script.words.same(move.target.words, slots.peek("control")) for move in how.moves):
        slots.take("control")
    leave = Call(do="sign_out", actor=NEWCOMER)
    script.cause = script.do("sign_out", f"{actor} signs out", [leave], sabotage_for(how.effect))
    script.affected = script.signed_out[actor] = NEWCOMER
    script.mark_present(NEWCOMER)
    if claim.mood == "can":
        script.check("the application asks to sign in again", [_outcome(False)])


@handles("asks_sign_in", "then")
def asks_sign_in(script: Script, claim: Claim, slots: Slots) -> None:
    # To be "sent to the login page" takes the form itself. To be "asked", a link to it will do.
    here = Call(do="is_asked_to_sign_in", args={"by_form": bool(slots.take("form"))})
    if not script.drafts and script.words.actor(slots.peek("someone")) == VISITOR:
        slots.take("someone")
        _turn_visitor_away(script)
        return
    if (who := slots.peek("someone")) and script.person(who, claim.mood) == script.actor:
        slots.take("someone")
    if script.did == "view" and script.drafts[-1].role == "control":
        script.drafts[-2].calls.append(here)
        script.drafts[-2].text += ", and signing in is asked for"
        return
    if script.did == "refused" and script.act:
        script.doubt("the way to it may be hidden, so that nobody comes to be asked")
        script.check_at_once(script.act, "signing in is asked for", [Call(do="look_at_page", actor=INTRUDER), here])
        return
    look = Call(do="look_at_page", actor=NEWCOMER)
    if script.did == "wrong_password":
        script.check("the page still asks to sign in, and no session is opened", [look, here, _outcome(False)])
        return
    if script.did != "sign_out":
        raise NoPath("The sentence doesn't say who is asked, and when", basis="partial")
    one_page = (
        script.words.screen(slots.peek("screen"))
        if not re.search(r"\b(any|every|all|each)\b|pages", claim.words)
        else None
    )
    if slots.take("everywhere") and not one_page:
        _require_all_private(script)
    # "Any administration page" is every private page, if that is what the application's home is called.
    home = [name for screen in script.app.screens if screen.address == _door(script).home for name in screen.names]
    if (area := slots.peek("screen")) and any(
        set(script.words.canon(area)) <= set(script.words.canon(name)) for name in home
    ):
        slots.take("screen")
    if here.args["by_form"] and script.act:
        script.act.sabotage = "skip"  # A page may move on even if its write is swallowed.
        script.check_at_once(script.act, "the sign-in form is shown", [look, here])
    calls = _asked_everywhere(script, script.actor)
    if one_page and slots.take("screen"):
        calls.append(Call(do="asks_to_sign_in", actor=NEWCOMER, args={"address": one_page.address}))
    if of := slots.take("listed"):
        reach = script.words.thing(of).entity.listing.reach
        if not reach or reach[0].do != "open":
            raise NoPath(f"Exploration found no one address of {of}", of)
        calls.append(Call(do="asks_to_sign_in", actor=NEWCOMER, args={"address": reach[0].text}))
    script.check("the pages that were open to them ask to sign in", calls)


def _asked_everywhere(script: Script, actor: str) -> list[Call]:
    private = [screen.address for screen in script.app.screens if actor in screen.actors and screen.private]
    addresses = list(dict.fromkeys([_door(script).home, *private]))[:_MAX_PAGES_CHECKED]
    return [Call(do="asks_to_sign_in", actor=NEWCOMER, args={"address": address}) for address in addresses]


def _require_all_private(script: Script) -> None:
    """A sentence about every page is not shown by a sample of them, if one is known to be open to visitors."""
    if public := next((screen for screen in script.app.screens if VISITOR in screen.actors), None):
        name = next(iter(public.names), public.address)
        raise NoPath(f"A visitor can open “{name}”, and a person must judge whether that is meant", basis="partial")


def _turn_visitor_away(script: Script) -> None:
    _door(script)
    _require_all_private(script)
    permitted = script.present(next(iter(script.words.actors)))
    stand_in = standing_in(script.present(VISITOR), permitted, NEWCOMER)
    script.do("arrive", "the visitor comes to the application", [stand_in], "permit", "attempt")
    script.check("its pages ask to sign in", _asked_everywhere(script, permitted))


@handles("denied", "then")
def denied(script: Script, claim: Claim, slots: Slots) -> None:
    """The check was written with the attempt."""
    if script.did == "wrong_password":
        refuse_sign_in(script, claim, slots)
    elif script.did not in ("view", "refused", "flawed"):
        raise NoPath("The sentence doesn't say what is refused, and to whom", basis="partial")
