"""What is odd about one observation, given those around it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from ....core.observations import ABANDONED, FENCED, Category, Observation, Severity
from ....core.words import mentions
from ....sensors.support.items import MARKER
from .deeds import asked_for, is_gate
from .meaning import meanings
from .scope import route

_MAX_HOPS = 10
_RETRY_S = 5  # A request that is refused and then repeated with success was a challenge, or a token's renewal.
_VERY_SLOW = 5  # Times the charter's limit.
_ECHO = re.compile(r"Failed to load resource")  # The browser repeats a failed request, which is judged by itself.
_UNASKED = re.compile(r"/(favicon[\w-]*\.\w+|apple-touch-icon[\w-]*\.png|[^/]*\.map)$")
Ruling = tuple[Category, Severity, str] | None


@dataclass(frozen=True)
class Oddity:
    category: Category
    severity: Severity
    seen: Observation
    what: str
    """With the category, this tells it from other trouble."""
    message: str


def _site(url: str) -> str:
    """Near enough to tell an application's own hosts from others'."""
    host = urlsplit(url).hostname or ""
    labels = host.split(".")
    kept = 3 if re.search(r"\.\w{2,3}\.[a-z]{2}$", host) else 2  # As in example.co.uk.
    return host if labels[-1].isdigit() else ".".join(labels[-kept:])


class Judge:
    def __init__(self, observations: list[Observation], slow_after_ms: int, private: Collection[str]) -> None:
        self._slow_after_ms = slow_after_ms
        self._private = private
        documents = [seen for seen in observations if seen.resource == "document" and seen.failure != FENCED]
        self._own = {_site(seen.url) for seen in documents or observations}
        self._starved = {seen.page for seen in observations if seen.failure == FENCED and seen.resource != "media"}
        self._blank = {seen.url for seen in documents if seen.blank}
        self._successes: defaultdict[tuple[int, str], list[float]] = defaultdict(list)
        for seen in observations:
            if 200 <= seen.status < 300:
                self._successes[seen.tab, seen.url].append(seen.at)
        self._opened: dict[str, int] = {}
        """Each address that has answered well, and how many writes there had been by then."""
        self._opened_in: set[tuple[int, str]] = set()
        self._signed_out: set[int] = set()
        self._writes = 0

    def remember(self, seen: Observation) -> None:
        self._writes += seen.is_write
        if 200 <= seen.status < 300 and not (seen.asks_to_sign_in or seen.is_write):
            self._opened[seen.url] = self._writes
            self._opened_in.add((seen.tab, seen.url))
        ends_session = seen.method == "DELETE" and re.search("session|token", route(seen.url))
        if ends_session or mentions(seen.text if seen.type == "click" else route(seen.url), "sign_out"):
            self._signed_out.add(seen.tab)

    def oddities(self, seen: Observation) -> Iterator[Oddity]:
        if seen.type == "console_message":
            yield from self._console(seen)
        elif seen.type in ("click", "fill") and seen.failure:
            message = f"The {seen.type} on “{seen.text}” did not complete: {seen.failure}"
            yield Oddity("unexpected-state", "low", seen, f"{seen.type} {seen.text} at {route(seen.page)}", message)
        elif seen.resource and seen.failure != FENCED and not _UNASKED.search(urlsplit(seen.url).path):
            own = _site(seen.url) in self._own
            what = f"{seen.method or 'GET'} {'' if own else urlsplit(seen.url).hostname}{route(asked_for(seen))}"
            for rule in (self._slow, self._broken, self._access, self._state, self._unanswered):
                if found := rule(seen):
                    category, severity, said = found
                    yield Oddity(category, severity if own else "low", seen, what, f"{what} {said}.")

    def _console(self, seen: Observation) -> Iterator[Oddity]:
        if seen.level not in ("error", "assert", "uncaught") or _ECHO.match(seen.text):
            return
        text = MARKER.sub("…", seen.text)
        message = f"{'Uncaught' if seen.level == 'uncaught' else 'Logged'} at {route(seen.page)}: {text}"
        severity: Severity = "high" if seen.page in self._blank else "medium"
        if seen.page in self._starved:
            severity, message = "low", f"{message} (the page was kept from an origin that surveyor.yaml doesn't allow)"
        elif seen.level != "uncaught" or (seen.url and _site(seen.url) not in self._own):
            severity = "low"
        yield Oddity("console-error", severity, seen, re.sub(r"https?://[^/\s]+|\d+", "", text)[:120], message)

    def _slow(self, seen: Observation) -> Ruling:
        """A call that was still open when the page was left may be a long poll."""
        if seen.took_ms <= self._slow_after_ms or (not seen.status and seen.resource != "document"):
            return None
        times = seen.took_ms / self._slow_after_ms if seen.resource in ("document", "data") else 1
        severity = "high" if times >= _VERY_SLOW and seen.resource == "document" else "medium" if times >= 2 else "low"
        ending = "" if seen.status else ", and was given up"
        return "slow-response", severity, f"took {seen.took_ms / 1000:.1f} s{ending}"

    def _broken(self, seen: Observation) -> Ruling:
        needed = seen.resource == "code" or (seen.resource == "document" and bool(seen.page))
        verb = "links to" if seen.resource == "document" else "asks for"
        linked = f", and {route(seen.page)} {verb} it" if seen.page else ""
        if seen.redirect and seen.hops + 1 == _MAX_HOPS:
            return "broken-link", "medium", f"is redirect number {_MAX_HOPS} in a row, from {route(seen.asked)}"
        if seen.failure not in ("", ABANDONED) and not (seen.status or seen.is_write or "REDIRECTS" in seen.failure):
            return "broken-link", "medium" if needed else "low", f"failed with {seen.failure}{linked}"
        says_so = seen.status < 300 and re.search(meanings("missing_pages"), seen.text, re.IGNORECASE)
        # What was there before a write may have been deleted by it.
        if (seen.status in (404, 410) or says_so) and self._opened.get(seen.url, self._writes) == self._writes:
            answer = f"shows “{seen.text}”" if says_so else f"answered {seen.status}"
            return "broken-link", "medium" if needed or seen.is_write else "low", answer + linked
        return None

    def _access(self, seen: Observation) -> Ruling:
        url = asked_for(seen)
        if seen.signed_in is False and seen.type == "page_load" and 200 <= seen.status < 300:
            opens = seen.url in self._private and not (seen.asks_to_sign_in or seen.asked or seen.blank)
            return ("auth-mismatch", "critical", "opens for a visitor, and used to ask to sign in") if opens else None
        about_signing = any(mentions(route(url), group) for group in ("sign_in", "sign_out"))
        retried = any(0 <= at - seen.at <= _RETRY_S for at in self._successes[seen.tab, url])
        if seen.signed_in is False or seen.tab in self._signed_out or about_signing or retried:
            return None
        had_it = (seen.tab, url) in self._opened_in
        sent_back = is_gate(seen) and (had_it or (seen.signed_in and seen.page))
        if sent_back or (seen.status == 401 and (seen.signed_in or had_it)):
            return "auth-mismatch", "medium", "asks somebody who is signed in to sign in"
        if seen.status == 403 and seen.page and seen.resource in ("document", "data"):
            severity = "medium" if seen.is_write else "low"
            return "auth-mismatch", severity, f"answered 403, although {route(seen.page)} leads to it"
        return None

    def _state(self, seen: Observation) -> Ruling:
        if seen.status >= 500:
            severity = "low" if seen.resource == "media" else "medium" if seen.resource == "code" else "high"
            return "unexpected-state", "critical" if seen.is_write else severity, f"answered {seen.status}"
        if seen.is_write and not seen.status and seen.failure not in ("", ABANDONED):
            return "unexpected-state", "high", f"failed with {seen.failure}, and may or may not have been carried out"
        if seen.type == "page_load" and seen.status < 300 and seen.url not in self._starved:
            if re.search(meanings("error_pages"), seen.text, re.IGNORECASE):
                return "unexpected-state", "medium", f"shows “{seen.text}”, with no error status"
            if seen.blank:
                return "unexpected-state", "medium", "shows an empty page"
        return None

    def _unanswered(self, seen: Observation) -> Ruling:
        """A read without a status has mostly come from the cache."""
        if seen.is_write and not seen.status and not seen.failure and seen.resource != "media":
            return "missing-evidence", "low", "has no recorded answer, so nothing shows what came of it"
        return None
