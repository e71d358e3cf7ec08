"""Signing each actor in, and out once."""

from contextlib import closing

from ...core.appmap import VISITOR, Realization
from ...core.errors import InputError
from ...core.signin import SignIn
from ...sensors.support import Tab
from ...sensors.support.settings import Credentials
from ...sensors.support.signing import CAPTCHA
from ...sensors.support.trouble import Challenged, Lost
from .entrance import LiveSignIn
from .expedition import Expedition
from .leaving import way_out
from .live import LivePages


def try_sign_in(tab: Tab, learned: SignIn, credentials: Credentials) -> bool:
    door = LiveSignIn(tab, learned)
    door.sign_in(credentials)
    return door.signed_in()


def sign_everyone_in(expedition: Expedition, learned: SignIn | None) -> None:
    sign_actors_in(expedition, learned)
    expedition.tabs[VISITOR] = Tab(expedition.browsing)


def sign_actors_in(expedition: Expedition, learned: SignIn | None) -> None:
    """Gives each actor a tab. A wrong password is the user's to mend, so it ends the exploration.

    An actor who meets what only a person can clear gets no tab, and the others go on.
    """
    config = expedition.config
    if learned is None and _is_walled(expedition):
        learned = SignIn(barred={VISITOR: CAPTCHA})
    for name in config.actors:
        if learned is None or not (learned.has_form or learned.basic or learned.barred or _is_saved(expedition, name)):
            raise InputError(
                "sign_in_not_found",
                f"No way for {name} to sign in is on {config.target.url} or two links away. Name its page in "
                "target.sign_in_url, use `sign_in: saved` for single sign-on, or remove the actors.",
                actor=name,
            )
        expedition.progress(f"signing in as {name}")
        tab = Tab(expedition.browsing)
        try:
            if name in config.barred or (VISITOR in learned.barred and not _is_saved(expedition, name)):
                raise Challenged(config.barred.get(name, CAPTCHA))
            learned.landing[name] = _let_in(expedition, LiveSignIn(tab, learned), learned, name)
            expedition.tabs[name] = tab
        except Challenged as challenge:
            learned.barred[name] = str(challenge)
            tab.close()
    for name, reason in learned.barred.items() if learned else ():
        config.barred[name] = reason
        expedition.gap(f"Nothing was explored as {name}: {reason}.")
    expedition.sign_in = learned


def _is_saved(expedition: Expedition, name: str) -> bool:
    return expedition.browsing.settings.is_saved(name)


def _is_walled(expedition: Expedition) -> bool:
    with closing(Tab(expedition.browsing)) as tab:
        tab.try_open(expedition.browsing.settings.sign_in_url)
        return tab.probe("wall")


def _let_in(expedition: Expedition, door: LiveSignIn, learned: SignIn, name: str) -> str:
    """Returns where the actor lands."""
    tab = door.tab
    if _is_saved(expedition, name):
        door.resume(name)
        return tab.address
    try:
        door.sign_in(expedition.browsing.settings.credentials(name))
    except Lost as lost:
        message = f"{name} could not be signed in: {lost}. Check the actor's `fields` and target.sign_in_url."
        raise InputError("sign_in_not_found", message, actor=name) from None
    landing, at_code, asks = tab.address, tab.probe("asksForCode"), tab.probe("asksToSignIn")
    inside = not at_code and door.signed_in()
    # Where `target.url` is the sign-in page itself, it goes on asking; the page after it doesn't.
    if not (inside or at_code or asks or learned.landing):
        learned.home = door.home = landing
        if not (inside := door.signed_in()):  # Coming back to the sign-in page may also end the session.
            door.sign_in(expedition.browsing.settings.credentials(name))
            inside = door.signed_in()
    if inside:
        return landing
    actor = expedition.config.actors[name]
    said = f" (“{expedition.browsing.secrets.scrub(door.said[0])[:160]}”)" if door.said else ""
    check = f"the username and `fields` in surveyor.yaml, and the password in {actor.password_env}"
    if at_code:
        check = f"the secret in {actor.totp_env}, and this machine's clock"
    raise InputError("sign_in_refused", f"The application did not let {name} in{said}. Check {check}.", actor=name)


def learn_sign_out(expedition: Expedition, learned: SignIn) -> Realization | None:
    """Tried in a session made for the purpose, so that no actor's own tab, and no saved session, is signed out."""
    actors = expedition.config.actors
    able = [name for name in expedition.tabs if name in actors and actors[name].sign_in == "form"]
    if not (able and learned.has_form):
        return None
    credentials = expedition.browsing.settings.credentials(min(able, key=lambda name: bool(actors[name].totp_env)))
    pages = LivePages(Tab(expedition.browsing))
    return way_out(expedition, pages, learned.home) if try_sign_in(pages.tab, learned, credentials) else None
