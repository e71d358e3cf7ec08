"""A component's first page: one plain request, and one look through a fresh browser."""

from typing import Any

from ...core.readings import Ending, Reading
from ...core.target import MAIN
from ...core.words import counted, some_of
from ...sensors.browser import browsing
from ...sensors.page import read_page
from ...sensors.support.calling import NoAnswer, fetch
from ...sensors.support.sending import Outgoing
from ...sensors.support.tab import Tab
from ...sensors.support.trouble import Blocked, Unreachable
from .subject import Subject

_PATIENCE_S = 15
_LOOKS = 10


def unanswered(subject: Subject, name: str, silence: NoAnswer, **more: Any) -> Reading:
    endings: dict[str, Ending] = {"ETIMEDOUT": "timeout", "ECONNRESET": "error", "EPIPE": "error"}
    is_dropped = silence.signs["exception"] in ("RemoteDisconnected", "IncompleteRead")
    outcome = "error" if is_dropped else endings.get(silence.signs["errno"], "failed_to_start")
    return subject.reading(name, outcome, str(silence), signs=silence.signs, **more)


def observe_address(subject: Subject) -> list[Reading]:
    url, patience = subject.part.url, min(_PATIENCE_S, subject.part.command_timeout)
    try:
        answer = fetch(subject.settings, Outgoing("GET", url, {}, b"", "fetch"), patience)
    except NoAnswer as silence:
        return [unanswered(subject, f"GET {url}", silence, url=url)]
    except Blocked as trouble:
        return [subject.reading(f"GET {url}", "unclassifiable", str(trouble), url=url)]
    # The target's actors have yet to sign in, and it may well ask them to.
    asks_who = answer.status in (401, 403) and subject.component == MAIN and subject.config.actors
    outcome: Ending = "success" if answer.body.strip() or answer.status >= 300 else "empty"
    outcome = (
        "error" if answer.status >= 400 and not asks_who else "declared_empty" if answer.status == 204 else outcome
    )
    summary = f"It answered {answer.status}, with {counted(len(answer.body), 'byte')}"
    signs = answer.signs(subject.secrets) if outcome == "error" else {}
    return [subject.reading(f"GET {url}", outcome, summary, signs=signs, url=url)]


def observe_page(subject: Subject) -> list[Reading]:
    part = subject.part.model_copy(update={"allow_writes": []})
    with browsing(subject.config.model_copy(update={"target": part})) as session:
        tab = Tab(session)
        try:
            outcome, summary, signs = _look(tab, part.controls)
        except Unreachable as trouble:
            outcome = "timeout" if tab.kind() == "timed_out" else "error" if tab.traffic.status else "failed_to_start"
            summary, signs = str(trouble), {"http": tab.traffic.status, "words": str(trouble)}
    return [subject.reading(f"the page at {part.url}", outcome, summary, signs=signs, url=part.url)]


def _look(tab: Tab, wanted: list[str]) -> tuple[Ending, str, dict[str, Any]]:
    status = tab.try_open("")
    if (kind := tab.kind()) == "challenge" and status != 429:
        return "error", "A challenge stands before the page, which a browser cannot pass", {"breaks": "coverage"}
    if kind not in ("ready", "login"):
        return "error", f"It answered {status}, with a page of the kind “{kind.replace('_', ' ')}”", {"http": status}
    shown, missing = [], wanted
    for _ in range(_LOOKS):  # It may draw late.
        shown = [" ".join((one.name or one.label).split()) for one in read_page(tab).visible]
        if not (missing := [name for name in wanted if name.casefold() not in map(str.casefold, shown)]):
            return "success", f"It shows {some_of(wanted)}", {}
        tab.page.wait_for_timeout(300)
    if not shown:
        return "error", "The page has no control that a browser can see", {"breaks": "coverage"}
    return "error", f"It lacks {some_of(missing)}, and has {some_of([*filter(None, shown)], 5)}", {"breaks": "selector"}
