"""Finding the way in and the way out, and signing each actor in."""

from ...core.appmap import VISITOR, Move, Realization, Target
from ...core.errors import InputError
from ...core.signin import SignIn
from ...core.words import mentions
from ...sensors.page import Snapshot, find_menu, read_page
from ...sensors.support import Tab
from ...sensors.support.settings import Credentials
from ...sensors.support.tab import Browsing
from ...sensors.support.trouble import Trouble
from .entrance import LiveSignIn
from .expedition import Expedition
from .live import LivePages
from .sheets import Sheet, sheets, submit_moves


def find_sign_in(browsing: Browsing) -> SignIn | None:
    tab = Tab(browsing)
    try:
        pages, reach = LivePages(tab), [Move(do="open")]
        if tab.try_open("") >= 400:
            return None
        page = read_page(tab)
        if not _sign_in_sheet(page):
            control = next((c for c in page.controls if not c.is_field and mentions(c.name, "sign_in")), None)
            if control is None:
                return None
            if control.href:
                reach = [Move(do="open", text=browsing.settings.relative(control.href))]
            else:
                reach.append(Move(do="click", target=pages.describe(control)))
            pages.follow(reach)
            page = read_page(tab)
        if not (sheet := _sign_in_sheet(page)):
            return None
        username, password = pages.describe(sheet.typed[0]), pages.describe(sheet.passwords[0])
        return SignIn(reach=reach, username=username, password=password, submit=submit_moves(pages, sheet), home="")
    finally:
        tab.close()


def _sign_in_sheet(page: Snapshot) -> Sheet | None:
    return next((sheet for sheet in sheets(page) if len(sheet.passwords) == 1 and 1 <= len(sheet.typed) <= 2), None)


def try_sign_in(tab: Tab, learned: SignIn, credentials: Credentials) -> bool:
    door = LiveSignIn(tab, learned)
    door.sign_in(credentials)
    return door.signed_in()


def sign_everyone_in(expedition: Expedition, learned: SignIn | None) -> None:
    """Gives each actor a tab. A refusal is the user's to mend, so it ends the exploration."""
    browsing = expedition.browsing
    for name, actor in expedition.config.actors.items():
        if learned is None:
            raise InputError(
                "sign_in_not_found",
                f"No form with a username and a password is on {expedition.config.target.url} or one link away. "
                "Point target.url at a page that leads to it, or remove the actors.",
            )
        expedition.progress(f"signing in as {name}")
        door = LiveSignIn(tab := Tab(browsing), learned)
        door.sign_in(browsing.settings.credentials(name))
        landing, said = tab.address, tab.objections()
        # Where `target.url` is the sign-in page itself, it goes on asking; the page after it doesn't.
        if not learned.landing and not tab.probe("asksToSignIn") and not door.signed_in():
            learned.home = door.home = landing
        if not door.signed_in():
            raise refusal(name, actor.password_env, browsing.secrets.scrub(said[0]) if said else "")
        learned.landing[name] = landing
        expedition.tabs[name] = tab
    expedition.tabs[VISITOR] = Tab(browsing)
    expedition.sign_in = learned


def refusal(name: str, variable: str, said: str) -> InputError:
    return InputError(
        "sign_in_refused",
        f"The application did not let {name} in{f' (“{said[:160]}”)' if said else ''}. "
        f"Check the username in surveyor.yaml and the password in {variable}.",
        actor=name,
    )


def learn_sign_out(expedition: Expedition, learned: SignIn) -> Realization | None:
    """Tried in a session made for the purpose, so that no actor's own tab is signed out."""
    credentials = expedition.browsing.settings.credentials(next(iter(expedition.config.actors)))
    tab = Tab(expedition.browsing)
    pages, moves = LivePages(tab), [Move(do="open", text=learned.home)]
    if not try_sign_in(tab, learned, credentials):
        return None
    control = next((c for c in read_page(tab).controls if not c.is_field and mentions(c.name, "sign_out")), None)
    if control is None:
        return None
    if not control.visible:
        if not (opener := _menu_of(pages, control.ref)):
            return None
        moves.append(opener)
        control = next(c for c in read_page(tab).visible if not c.is_field and mentions(c.name, "sign_out"))
    moves.append(Move(do="click", target=pages.describe(control)))
    with expedition.browsing.bounds.signing_out():
        effect = pages.effect_of(lambda: pages.follow(moves[-1:]))
    return Realization(moves=moves, effect=effect or "link")


def _menu_of(pages: LivePages, ref: int) -> Move | None:
    """Opens the menu that hides a control, by a click on the nearest thing around it that can be seen."""
    hidden = pages.page.evaluate_handle("ref => window.__controls[ref]", ref)
    move = Move(do="click", target=Target(by="css", value=find_menu(pages.tab, ref), nth=0, words="the menu"))
    try:
        pages.follow([move])
    except Trouble:
        return None
    return move if hidden.evaluate("control => __probe.visible(control)") else None
