"""The writes of one browser, each with its receipt.

Which writes are the same act depends on whose record they change. A sample belongs to one test or exploration, and
the next makes another, so a doubt about one blocks only a write for that sample to that address. Any other record is
there next time too, so a doubt about one blocks every later write for such a record with that method and path.
"""

import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from secrets import token_hex
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from .items import MARKER, Sampler
from .receipts import Claim, Receipts
from .secrecy import Secrets, without_tokens
from .sending import WORDS, Outgoing
from .settings import Settings, origin
from .traffic import GATEWAY_TROUBLE
from .trouble import Blocked, InDoubt, Trouble

_NEVER_LEFT = ("BlockedByClient", "NeverConnected")
"""Not a browser's ConnectionRefused: if the server dies with a write in hand, it tries again and tells only of that."""
_CHANGING = re.compile(rb"[\w+/%-]{16,}")  # Forgery tokens, and the boundaries of a multipart body.


@dataclass
class Intent:
    """What the act under way is for."""

    page: str = ""
    mutating: bool = False
    """Whether it is known to change something. A click on a page that nobody has learned may or may not."""
    foreign: bool = False
    """Whether it is aimed at no sample. A write that carries a marker is for a sample all the same."""
    causes: Callable[[Outgoing], bool] = lambda _: True
    """Tells its own writes from those that a page sends meanwhile."""
    has_receipt: bool = False
    """Whether the caller holds a receipt for the whole act, so that those of its requests need raise no doubt."""
    left_page: bool = False


class Writes:
    def __init__(self, settings: Settings, secrets: Secrets, sampler: Sampler) -> None:
        self._settings, self._secrets, self._sampler = settings, secrets, sampler
        self._scratch, self.receipts = None, Receipts(settings)
        if settings.project == Path():  # There is no project, and so no later run that a receipt could warn.
            self._scratch = tempfile.TemporaryDirectory()
            self.receipts = Receipts(replace(settings, ephemeral_receipts=True), Path(self._scratch.name))
        self._salt = token_hex(16)
        self._open: dict[str, tuple[Claim, Outgoing]] = {}
        self._carried: set[str] = set()
        """The markers that the application may have had already."""
        self._has_written = self._checking = False
        self.intent: Intent | None = None
        self.trouble: list[Trouble] = []
        """Why a write was not sent, or that nobody knows how it went."""
        self.unasked: list[str] = []
        """The writes that no action caused, other than beacons."""
        self.for_samples = self.for_others = 0

    # What Surveyor is doing

    @contextmanager
    def acting(self, intent: Intent) -> Iterator[None]:
        """Within another act, it is a part of that one."""
        if intent.mutating and self._checking:
            raise Blocked("a check only reads, and this action writes")
        outer = self.intent
        self.intent = outer or intent
        self.intent.left_page = False
        try:
            yield
        finally:
            self.intent = outer

    @contextmanager
    def reading(self) -> Iterator[None]:
        outer, self.intent = self.intent, None
        try:
            yield
        finally:
            self.intent = outer

    @contextmanager
    def checking(self) -> Iterator[None]:
        """A check may click, to turn a page or open a form, and stays a read."""
        outer, self._checking = self._checking, True
        try:
            yield
        finally:
            self._checking = outer

    def is_sample_in(self, text: str) -> bool:
        return any(map(self._sampler.made, MARKER.findall(text)))

    @property
    def may_repeat(self) -> bool:
        """Whether all that has been done can be done again without anybody's asking: it read, or made samples."""
        return not self.for_others and bool(self.for_samples or not self.unasked)

    # What the browser is doing

    def admit(self, name: str, request: Outgoing) -> bool:
        """Whether a write may leave. Its receipt is on disk then."""
        intent, parts = self.intent, urlsplit(request.url)
        is_beacon = _is_beacon(request)
        own_doing = is_beacon or (intent and intent.left_page and not request.is_navigation_request())
        asked = intent if intent and not (own_doing or self._checking) and intent.causes(request) else None
        markers = {found.lower() for found in MARKER.findall(f"{request.url} {request.post_data_buffer!r}")}
        foreign = bool(asked and asked.foreign and not markers)
        key = f"{request.method} {origin(request.url)}{parts.path}"
        if not foreign:
            key += f" {self._salt} {parts.query} {sorted(markers) or _CHANGING.sub(b'', request.post_data_buffer)}"
        place = "" if origin(request.url) == origin(self._settings.url) else origin(request.url)
        act = f"{request.method} {self._told(place + parts.path)}"
        new = sorted(filter(self._sampler.made, markers - self._carried))
        if not (claim := self._claim(key, act, asked, foreign, new)):
            return False
        self._open[name] = claim, request
        self._carried.update(new)
        if asked:
            self.for_others += foreign
            self.for_samples += not foreign
        elif not is_beacon:
            self.unasked.append(act)
        return True

    def answered(self, name: str, status: int, failure: str) -> None:
        if name not in self._open:
            return
        claim, _ = self._open.pop(name)
        if failure in _NEVER_LEFT or status in (307, 308):
            self._carried -= set(claim.receipt.markers)
            claim.settle("failed", f"it was passed on with {status}" if status else "it did not arrive")
        elif failure or status in GATEWAY_TROUBLE:
            if failure == "Aborted":
                claim.cut_off()
            self._doubt(claim, f"a gateway answered {status}" if status else "the connection broke")
        else:
            claim.settle("applied" if status < 400 else "failed", f"it was answered with {status}")

    @contextmanager
    def over_socket(self) -> Iterator[None]:
        """Around an act on a page with an open socket. Its messages cannot be held, so the act has the receipt."""
        intent = self.intent or Intent()
        parts, asked = urlsplit(intent.page), intent if intent.mutating else None
        foreign = intent.mutating and intent.foreign
        key = f"socket {origin(intent.page)}{parts.path} {'' if foreign else self._salt}"
        if not (claim := self._claim(key, f"use a socket on {self._told(parts.path)}", asked, foreign, [])):
            raise self.trouble[-1]
        self.for_others += foreign
        try:
            yield
            claim.settle("applied", "the page came to rest")
        except PlaywrightTimeout:
            claim.settle("failed", "the control could not be used")
            raise
        finally:
            self._doubt(claim, "it was interrupted")

    def left_page(self) -> None:
        """Leaving a page ends its requests, and no event says so."""
        if self.intent:
            self.intent.left_page = True
        self.cut_off(lambda request: not request.is_navigation_request())

    def cut_off(self, is_meant: Callable[[Outgoing], bool]) -> None:
        for claim, request in self._open.values():
            if is_meant(request):
                claim.cut_off()

    @property
    def waiting(self) -> bool:
        return any(not claim.receipt.incidental for claim, _ in self._open.values())

    def give_up(self) -> None:
        for name in [name for name, (claim, _) in self._open.items() if not claim.receipt.incidental]:
            self._doubt(self._open.pop(name)[0], "no answer came")

    def close(self) -> None:
        while self._open:
            self._doubt(self._open.popitem()[1][0], "no answer came")
        if self._scratch:
            self._scratch.cleanup()
        elif self._has_written:
            with suppress(OSError):
                self.receipts.prune()

    def _claim(self, key: str, act: str, asked: Intent | None, foreign: bool, markers: list[str]) -> Claim | None:
        incidental = not asked or asked.has_receipt
        page = self._told(asked.page) if asked else ""
        try:
            claim = self.receipts.claim(key, act, foreign=foreign, incidental=incidental, page=page, markers=markers)
        except Trouble as refusal:
            self.trouble.append(refusal)
        except OSError as error:
            where = f"{self.receipts.folder} ({error.strerror})"
            self.trouble.append(Blocked(f"“{act}” was not sent, since its receipt cannot be stored in {where}"))
        else:
            self._has_written = True
            return claim
        return None

    def _doubt(self, claim: Claim, cause: str) -> None:
        claim.settle("unknown", cause)
        if (receipt := claim.receipt).in_doubt:
            self.trouble.append(InDoubt(f"“{receipt.act}” got no answer, so its outcome is unknown. {receipt.remedy}"))

    def _told(self, address: str) -> str:
        """A long run of letters and digits in an address may be a key, as in a link that resets a password."""
        return re.sub(r"(?=[\w-]*\d)[\w-]{32,}", "…", without_tokens(self._secrets.scrub(address)))[:500]


def _is_beacon(request: Outgoing) -> bool:
    """A form that is sent to /settings/analytics is none, and nor is a PUT or a DELETE."""
    by_script = request.method == "POST" and not request.is_navigation_request()
    by_path = by_script and bool(re.search(WORDS["beacon"], urlsplit(request.url).path))
    return by_path or request.resource_type in ("ping", "cspviolationreport")
