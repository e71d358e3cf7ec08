"""Before a command relies on them: whether the first page comes, and whether each actor is let in."""

from contextlib import closing, suppress
from math import inf
from pathlib import Path

from playwright.sync_api import Error

from ...core.appmap import VISITOR, AppMap
from ...core.config import Config
from ...core.errors import InputError, SurveyorError
from ...core.workspace import Workspace
from ...sensors.browser import browsing
from ...sensors.support import Tab
from ...sensors.support.steps import first_line
from ...sensors.support.tab import Browsing
from ...sensors.support.trouble import Trouble, Unreachable
from .door import sign_actors_in
from .doubts import settle_doubts
from .entrance import find_sign_in
from .expedition import Expedition


def check_access(config: Config, *, headed: bool = False) -> bool:
    """Raise if there is no browser, or if a password is refused: a run would blame the application.

    Returns whether there was a way in to try. Actors who are shut out are noted in `config.barred`.
    """
    with browsing(config, headed=headed) as session, suppress(Trouble, Error):
        expedition = Expedition(session, config, lambda _: None, inf)
        if config.target.basic_auth:
            first_page(session, config)
        if config.actors and not _get_in(expedition):
            return False
        if session.writes.receipts.in_doubt():
            expedition.tabs[VISITOR] = Tab(session)
            settle_doubts(expedition)
        return bool(config.actors)
    return False


def _get_in(expedition: Expedition) -> bool:
    """By the form that the map has, which spares the search for it, unless that form is no longer there."""
    known = Workspace(Path(expedition.config.project)).load(AppMap)
    if known and (form := known.sign_in) and form.password:
        try:
            sign_actors_in(expedition, form.model_copy(update={"home": "", "landing": {}, "barred": {}}))
            return True
        except InputError as error:
            if error.code != "sign_in_not_found":
                raise
    if found := find_sign_in(expedition.browsing):
        sign_actors_in(expedition, found)
    return found is not None


def check_entry(config: Config) -> str:
    """Open the first page as a test would, and say what kind it is."""
    with browsing(config) as session:
        try:
            return first_page(session, config)[1]
        except (Trouble, Error) as trouble:
            raise SurveyorError("target_unreachable", f"In the browser, {first_line(trouble)}.") from None


def first_page(session: Browsing, config: Config) -> tuple[int, str]:
    """Its status and kind."""
    target = config.target
    with closing(Tab(session)) as tab:
        try:
            tab.page.locator(target.ready or "html").count()
        except Error:
            message = "surveyor.yaml: target.ready is not a selector."
            raise InputError("config_invalid", message, keys=["target.ready"]) from None
        try:
            tab.try_open("")
        except Unreachable as trouble:
            if "PROXY" in str(trouble):
                message = (
                    f"{target.url} sends the browser to another origin. "
                    "Make that target.url, or name it in target.allow_reads."
                )
                raise InputError("origin_not_allowed", message) from None
            if tab.traffic.status < 400:
                raise
        if target.basic_auth and tab.traffic.wants_password:
            raise InputError(
                "sign_in_refused",
                f"The gate before {target.url} did not open. "
                f"Check target.basic_auth.username and the password in {target.basic_auth.password_env}.",
            )
        return tab.traffic.status, tab.kind()
