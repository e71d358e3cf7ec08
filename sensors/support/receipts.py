"""Receipts: what is known of each write to the application, on disk before the write leaves.

    receipts = Receipts(settings)
    claim = receipts.claim(key, "submit the form at /refunds/new", once=True, foreign=True)
    try:
        ...  # the act
        claim.settle("applied", "answered 303")
    finally:
        claim.settle("unknown", "it was interrupted")  # Only the first settling counts.

`claim` is atomic across processes. It raises `Unsettled` while an earlier act with the same key has an unknown outcome,
`Spent` if an at-most-once act was applied or is under way elsewhere (both have that `.receipt`), and `NotDurable` for a
foreign write under CI with nowhere to keep its receipt. Nothing is stored then, and the act must not be done. `failed`
frees the key. A process that dies before it settles leaves its receipt in doubt.

Of a key only a digest is stored, and the caller keeps secrets out of all else.

The folder holds the receipts that can block an act, `settled/` the latest of the others, and `superseded/` those that a
person has set aside, each with the receipt of that decision.
"""

import fcntl
import hashlib
import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex
from typing import IO, Literal, get_args

from .settings import Settings
from .trouble import Blocked, InDoubt

VERSION = 1
KEPT = 1000
"""How many settled receipts remain."""
State = Literal["attempting", "applied", "failed", "unknown"]
_CI_VARIABLES = ("CI", "GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "TF_BUILD", "JENKINS_URL", "TEAMCITY_VERSION")
_NAME = re.compile(r"(?P<id>\d{8}T\d{9}-[0-9a-f]{6})\.(?P<key>[0-9a-f]{20})")


class Spent(Blocked):
    """An act that may happen only once has happened, or another process is at it."""

    def __init__(self, receipt: "Receipt") -> None:
        went = "is under way in another process" if receipt.state == "attempting" else "has been done"
        super().__init__(f"“{receipt.act}” {went} (receipt {receipt.id}), and is done only once")
        self.receipt = receipt


class Unsettled(InDoubt):
    """The same act was tried before, and nobody knows how that went."""

    def __init__(self, receipt: "Receipt") -> None:
        super().__init__(f"“{receipt.act}” was not sent, since an earlier try has an unknown outcome. {receipt.remedy}")
        self.receipt = receipt


class NotDurable(Blocked):
    """A receipt would vanish with the job, and the next job would repeat the act."""


@dataclass(frozen=True)
class Receipt:
    id: str
    key: str
    state: State = "unknown"
    """As read, `attempting` means that its process is alive."""
    act: str = ""
    at: str = ""
    detail: str = ""
    """How the state came to be known."""
    target: str = ""
    page: str = ""
    """The address from which it was sent."""
    markers: list[str] = field(default_factory=list)
    """Those that no earlier write carried. If the application shows one, it took this write."""
    once: bool = False
    foreign: bool = False
    incidental: bool = False
    """The page's own doing, such as a beacon. It is never in doubt, since no result rests on it."""
    checked: bool = False
    """Whether a read-only check has looked, and seen nothing."""
    supersedes: str = ""
    superseded: bool = False

    @property
    def in_doubt(self) -> bool:
        return self.state == "unknown" and not (self.incidental or self.superseded or self.supersedes)

    def is_checkable_at(self, site: str) -> bool:
        return self.in_doubt and bool(self.markers) and self.target == site

    @property
    def command(self) -> str:
        """The one with which a person lifts the doubt."""
        return f'surveyor receipts --supersede {shlex.quote(self.id)} --reason "what you found"'

    @property
    def remedy(self) -> str:
        by_hand = f"in the application and run `{self.command}`"
        return f"Run `surveyor receipts --check`, or look {by_hand}" if self.markers else f"Look {by_hand}"


class Claim:
    """The right to do an act. Its file stays locked while it is open, which tells a live process from a dead one."""

    def __init__(self, receipts: "Receipts", receipt: Receipt, held: IO[str]) -> None:
        self._receipts, self._held = receipts, held
        self.receipt = receipt

    def cut_off(self) -> None:
        """The page itself has stopped waiting for the answer, so the lack of one raises no doubt."""
        if not (self._held.closed or self.receipt.incidental):
            self.receipt = replace(self.receipt, incidental=True)
            with self._held, self._receipts._locked():
                self._held = _write(self._receipts.folder / _name(self.receipt), self.receipt, durably=True)

    def settle(self, state: Literal["applied", "failed", "unknown"], detail: str = "") -> None:
        if not self._held.closed:
            self.receipt = replace(self.receipt, state=state, detail=detail)
            with self._held, self._receipts._locked():
                self._receipts._file(self.receipt)


class Receipts:
    def __init__(self, settings: Settings, folder: Path | None = None) -> None:
        self._settings = settings
        store = settings.receipt_store  # It may hold other things, which must not be taken for receipts.
        self.folder = folder or (store / "surveyor-receipts" if store else settings.project / ".surveyor" / "receipts")

    def claim(
        self,
        key: str,
        act: str,
        *,
        once: bool = False,
        foreign: bool = False,
        incidental: bool = False,
        page: str = "",
        markers: Sequence[str] = (),
    ) -> Claim:
        """Store that the act is about to be done. Acts with equal keys are the same act; `act` says it in words.

        With `once`, an applied receipt blocks too, and is kept for good. `foreign` says that the act writes to a record
        that Surveyor did not make.
        """
        if foreign:
            self.require_durable(act)
        receipt = Receipt(
            _new_id(), _digest(key), "attempting", act, _now(), "", self._settings.site, page, list(markers),
            once, foreign, incidental,
        )  # fmt: skip
        with self._locked():
            for earlier in () if incidental else self._read_all(f"*.{receipt.key}.json"):
                if earlier.in_doubt:
                    raise Unsettled(earlier)
                if (once or earlier.once) and earlier.state in ("attempting", "applied"):
                    raise Spent(earlier)
            return Claim(self, receipt, _write(self.folder / _name(receipt), receipt, durably=True))

    def require_durable(self, act: str) -> None:
        """The rule for a foreign write. `claim` applies it; ask beforehand to refuse before anything is opened."""
        settings = self._settings
        if not under_ci() or settings.ephemeral_receipts:
            return
        if settings.receipt_store and not settings.receipt_store.resolve().is_relative_to(_checkout(settings.project)):
            return
        raise NotDurable(
            f"“{act}” writes to a record that Surveyor did not make, and under CI its receipt would vanish with the "
            "job. In surveyor.yaml, name a folder outside the checkout in receipts.store, or set receipts.ephemeral: "
            "true"
        )

    def all(self) -> list[Receipt]:
        """The oldest first. Reading changes nothing on disk."""
        with self._locked(to_read=True):
            settled = self._read_all("settled/*.json")
            aside = [replace(one, superseded=not one.supersedes) for one in self._read_all("superseded/*.json")]
            return sorted([*self._read_all("*.json"), *settled, *aside], key=lambda one: one.id)

    def in_doubt(self) -> list[Receipt]:
        with self._locked(to_read=True):
            return [one for one in self._read_all("*.json") if one.in_doubt]

    def under(self, key: str) -> list[Receipt]:
        """Those that can block this act: under way, in doubt, or applied once and for all."""
        with self._locked(to_read=True):
            return self._read_all(f"*.{_digest(key)}.json")

    def conclude(self, receipt: Receipt, seen: str) -> Receipt:
        """Take the result of a read-only check: where it saw the write's effect. Seeing nothing settles nothing."""
        found = replace(receipt, state="applied", detail=seen) if seen else replace(receipt, checked=True)
        with self._locked():
            if (self.folder / _name(receipt)).exists():  # A person may have superseded it meanwhile.
                self._file(found)
        return found

    def supersede(self, name: str, reason: str) -> Receipt:
        """A person's decision that the act may be done again. Raises a LookupError unless that receipt is in doubt."""
        with self._locked():
            for path in self.folder.glob("*.json"):
                if (old := _read(path)).id == name and old.in_doubt:
                    decision = replace(old, id=_new_id(), at=_now(), detail=reason, supersedes=old.id, markers=[])
                    (aside := self.folder / "superseded").mkdir(exist_ok=True)
                    _write(aside / _name(decision), decision, durably=True).close()
                    path.replace(aside / path.name)
                    return decision
        raise LookupError(name)

    def prune(self) -> None:
        """Put away what dead processes left of incidental writes, and drop the oldest settled receipts."""
        with self._locked():
            for one in self._read_all("*.json"):
                if one.incidental and one.state == "unknown":
                    self._file(one)
            for path in [*sorted(self.folder.glob("settled/*.json"))[:-KEPT], *self.folder.glob("**/*.tmp")]:
                path.unlink(missing_ok=True)

    def _file(self, receipt: Receipt) -> None:
        path = self.folder / _name(receipt)
        if receipt.in_doubt or (receipt.once and receipt.state == "applied"):
            _write(path, receipt, durably=True).close()
        else:  # If this is lost in a power cut, the receipt is in doubt, which is the safe side.
            _write(self.folder / "settled" / path.name, receipt, durably=False).close()
            path.unlink(missing_ok=True)

    def _read_all(self, pattern: str) -> list[Receipt]:
        found = [_read(path) for path in sorted(self.folder.glob(pattern))]
        # One that was put away had been settled, whatever has happened to its file since.
        return [replace(one, incidental=True) if one.in_doubt and "settled/" in pattern else one for one in found]

    @contextmanager
    def _locked(self, *, to_read: bool = False) -> Iterator[None]:
        lock = self.folder / "lock"
        if to_read and not lock.exists():
            yield
            return
        if not to_read:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError), (self.folder / ".gitignore").open("x", encoding="utf-8") as ignore:
                ignore.write("*\n")
            (self.folder / "settled").mkdir(exist_ok=True)
        with lock.open("r" if to_read else "a") as file:
            fcntl.flock(file, fcntl.LOCK_SH if to_read else fcntl.LOCK_EX)
            yield


def under_ci() -> bool:
    return any(os.environ.get(name, "").lower() not in ("", "0", "false") for name in _CI_VARIABLES)


def _checkout(project: Path) -> Path:
    project = project.resolve()
    return next((folder for folder in (project, *project.parents) if (folder / ".git").exists()), project)


def _new_id() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}"[:-3] + f"-{token_hex(3)}"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:20]


def _name(receipt: Receipt) -> str:
    """The key is in the name, so that a receipt that cannot be read still blocks its own act."""
    return f"{receipt.id}.{receipt.key}.json"


def _write(path: Path, receipt: Receipt, *, durably: bool) -> IO[str]:
    """Whole or not at all. Gives the file, open and locked."""
    draft = path.with_suffix(".tmp")
    file = draft.open("w", encoding="utf-8")
    try:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.write(json.dumps({"version": VERSION} | {key: said for key, said in asdict(receipt).items() if said}))
        file.flush()
        if durably:
            os.fsync(file.fileno())
        draft.replace(path)
        if durably:
            _sync(path.parent)
    except OSError:
        file.close()
        raise
    return file


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _read(path: Path) -> Receipt:
    named = _NAME.fullmatch(path.stem)
    blank = Receipt(named["id"], named["key"]) if named else Receipt(path.stem, "")
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError), path.open(encoding="utf-8") as file:
        stored = json.load(file)
        said = {one.name: stored[one.name] for one in fields(Receipt)[2:] if one.name in stored}
        well_typed = all(type(value) is type(getattr(blank, name)) for name, value in said.items())
        if stored["version"] == VERSION and well_typed and said["state"] in get_args(State):
            receipt = replace(blank, **said)
            if receipt.state == "attempting" and not _is_held(file):
                return replace(receipt, state="unknown", detail="its process ended before the answer came")
            return receipt
    return replace(blank, act="an unknown act", detail="its file cannot be read")


def _is_held(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False
