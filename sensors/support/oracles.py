"""Observations over HTTP and by SQL. One that cannot see raises, so that blindness is never taken for absence."""

import html
import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress

from .databases import MAX_ROWS, Database
from .declared import session_headers
from .kinds import THROTTLED
from .placeholders import PLACEHOLDER, Known, Placeholders
from .tab import LOAD_S, Browsing, Tab
from .trouble import Blocked, Unreachable
from .views import PATIENCE_S, quoted

MAX_BODY = 2_000_000
_GET = """async ({ url, headers, seconds, limit }) => {
  try {
    const signal = AbortSignal.timeout(seconds * 1000);
    const response = await fetch(url, { headers, signal, credentials: "include", cache: "no-store" });
    const path = (address) => address.pathname.replace(/\\/$/, "");
    const [asked, got] = [new URL(url), new URL(response.url)];
    const kept = [...asked.searchParams].every(([key, value]) => got.searchParams.getAll(key).includes(value));
    const moved = response.redirected && !(got.hostname === asked.hostname && path(got) === path(asked) && kept);
    return { status: response.status, moved, body: (await response.text()).slice(0, limit + 1) };
  } catch { return null; }
}"""


def answers(
    tab: Tab,
    address: str,
    known: Known,
    *,
    status: Sequence[str] = (),
    shows: Sequence[str] = (),
    lacks: Sequence[str] = (),
) -> bool:
    """Whether a GET with the actor's session is answered like this. A status is a number, or "redirect"."""
    scene, fill = tab.browsing, Placeholders({**known, "actor": tab})
    wanted, unwanted = [fill.text(text) for text in shows], [fill.text(text) for text in lacks]
    url = fill.url(address, tab)
    request = {"url": url, "headers": session_headers(tab), "seconds": LOAD_S, "limit": MAX_BODY}
    asked = f"GET {scene.settings.relative(url) or '/'} as {tab.username or 'a visitor'}"
    answer = tab.page.evaluate(_GET, request)
    if not answer or answer["status"] >= 500:
        raise Unreachable(f"{asked} got {answer['status'] if answer else 'no answer'}")
    if answer["status"] == THROTTLED and str(THROTTLED) not in status:
        raise Blocked(f"{asked} got {THROTTLED}, too many requests. Wait, or lift the limit")
    if len(answer["body"]) > MAX_BODY:
        raise Blocked(f"{asked} got more than {MAX_BODY:,} characters")
    got, body = "redirect" if answer["moved"] else str(answer["status"]), _readable(answer["body"])
    if not status and not got.startswith("2"):
        scene.doubt(f"{asked} got {got}, which is not the content to be checked")
        return False
    missing = [text for text in wanted if text.lower() not in body or scene.tampering == "conceal"]
    present = [text for text in (*wanted, *unwanted) if text.lower() in body and text not in missing]
    scene.note(f"{asked} got {got}{f', with {quoted(*present)}' if present else ''}{_without(missing)}.")
    return (not status or got in status) and not missing and not set(present) & set(unwanted)


def _without(missing: list[str]) -> str:
    return f", without {quoted(*missing)}" if missing else ""


def _readable(body: str) -> str:
    """A body as it came and without its escapes, so that no spelling of a text hides it."""
    forms = [body, html.unescape(body)]
    for escaped in {run for run in re.findall(r'(?:[^"\\]|\\.)+', body) if "\\" in run}:
        with suppress(ValueError):
            forms.append(json.loads(f'"{escaped}"'))
    return "\n".join(forms).lower()


def finds(scene: Browsing, database: Database, query: str, known: Known, *, rows: int, witness: str = "") -> bool:
    """Whether a query finds this many rows. Only their number is noted, since what they hold may be private."""
    fill = Placeholders(known)

    def count(sql: str, *, blank: bool = False) -> int:
        values: list[object] = []

        def bind(found: re.Match[str]) -> str:
            values.append(None if blank else fill.value(found))
            return f"{database.marker}{len(values)}"

        return database.count(PLACEHOLDER.sub(bind, sql), values, scene.secrets)

    about_a_record = bool(rows and PLACEHOLDER.search(query))
    if witness and (seen := count(witness)) in ((0,) if about_a_record else (0, rows)):
        raise Blocked(f"the witness finds {seen} row(s), so nothing shows that the query could come out otherwise")
    if scene.tampering == "substitute":  # The same question about no record, or the one that has another answer.
        found = count(query, blank=True) if about_a_record else count(witness)
    else:
        deadline = time.monotonic() + PATIENCE_S
        while (found := count(query)) != rows and time.monotonic() < deadline:
            time.sleep(0.2)
    scene.note(f"The query finds {f'over {MAX_ROWS}' if found > MAX_ROWS else found} row(s).")
    return found == rows
