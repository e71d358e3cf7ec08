"""Plans that wait: for an approval, or to be started. Each is decided once and used once.

A request is a folder of files that are written once and never replaced, so that of two racing processes one wins.
Git ignores them, and an approval therefore holds in one checkout alone.
"""

import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, TypeVar

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, ValidationError

from ..errors import InputError, RefusedError
from ..files import write_text
from ..record import Record
from ..versions import require_known_file
from ..workspace import Workspace
from .plans import Plan
from .policy import Caller, Level

MAX_WAITING = 100
"""For one caller."""
KEPT = timedelta(days=7)
ID_PATTERN = r"^[0-9a-f]{10}$"

State = Literal["held", "ready", "rejected", "expired", "running", "done", "lost"]
R = TypeVar("R", bound=Record)


class Asking(Record):
    version: Literal[1] = 1
    id: str
    caller: Caller
    plan: Plan
    digest: str
    needs: list[Level]
    """What must be approved. With nothing, the request is ready."""
    made: AwareDatetime
    expires: AwareDatetime


class Decision(Record):
    request: str
    digest: str
    approved: bool
    by: Caller
    reason: str = ""
    expires: AwareDatetime


class Use(Record):
    audit: str


class End(Record):
    at: AwareDatetime


class Request(Asking):
    decision: Decision | None = None
    audit: str = ""
    """The audit of its execution."""
    state: State = "held"
    """`lost` was started, and its process died."""


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Requests:
    workspace: Workspace

    @property
    def root(self) -> Path:
        return self.workspace.root / "requests"

    def folder(self, name: str) -> Path:
        if not (re.fullmatch(ID_PATTERN, name) and (self.root / name / "asking.json").is_file()):
            raise InputError("unknown_request", f"There is no request {name[:40]}.", then="surveyor requests")
        return self.root / name

    def add(self, caller: Caller, plan: Plan, needs: list[Level], minutes: float) -> Request:
        """Asking again for the same thing gives the request that is already waiting."""
        write_text(self.root / ".gitignore", "*\n")
        with FileLock(self.root / "lock"):
            self._forget_old_ones()
            waiting = [one for one in self.all() if one.caller == caller and one.state in ("held", "ready")]
            if same := next((one for one in waiting if (one.digest, one.needs) == (plan.digest, needs)), None):
                return same
            if len(waiting) >= MAX_WAITING:
                message = f"{caller} has {MAX_WAITING} requests waiting. Have some decided, or let them expire."
                raise RefusedError("too_many_requests", message, then="surveyor requests")
            name, ends = secrets.token_hex(5), now() + timedelta(minutes=minutes)
            (self.root / name).mkdir()
            asking = Asking(
                id=name, caller=caller, plan=plan, digest=plan.digest, needs=needs, made=now(), expires=ends
            )
            _write_once(self.root / name / "asking.json", asking)
        return self.load(name)

    def load(self, name: str) -> Request:
        folder = self.folder(name)
        require_known_file(folder / "asking.json", self.workspace.project)  # Its version is that of the whole folder.
        asking, decision = _read(Asking, folder / "asking.json"), _read(Decision, folder / "decision.json")
        assert asking
        decided = (decision.request, decision.digest) if decision else (name, asking.digest)
        if (asking.id, asking.digest) != decided or decided != (name, asking.plan.digest):
            raise _edited(name)
        request = Request(**dict(asking), decision=decision)
        if use := _read(Use, folder / "use.json"):
            # In this order, since a process writes its end before it lets go of the lock.
            request.audit, alive = use.audit, _is_locked(folder / "alive")
            request.state = "done" if (folder / "end.json").exists() else "running" if alive else "lost"
        elif decision and not decision.approved:
            request.state = "rejected"
        elif now() >= (decision or asking).expires:
            request.state = "expired"
        elif decision or not asking.needs:
            request.state = "ready"
        return request

    def all(self) -> list[Request]:
        """The oldest first. One that was tampered with is left out, and is refused if it is named."""
        found = []
        for path in self.root.glob("*/asking.json"):
            try:
                found.append(self.load(path.parent.name))
            except (RefusedError, InputError) as error:
                if error.code == "record_too_new":
                    raise
        return sorted(found, key=lambda request: request.made)

    def decide(self, decision: Decision) -> Request:
        if not _write_once(self.folder(decision.request) / "decision.json", decision):
            raise closed(self.load(decision.request))
        return self.load(decision.request)

    @contextmanager
    def using(self, request: Request, audit: str) -> Iterator[None]:
        folder = self.folder(request.id)
        try:
            alive = FileLock(folder / "alive", timeout=1).acquire()  # A look at its state holds this for a moment.
        except Timeout:
            raise closed(request.model_copy(update={"state": "running"})) from None
        with alive:
            if not _write_once(folder / "use.json", Use(audit=audit)):
                raise closed(self.load(request.id))
            try:
                yield
            finally:
                _write_once(folder / "end.json", End(at=now()))

    def _forget_old_ones(self) -> None:
        for request in self.all():
            if request.state != "running" and now() - (request.decision or request).expires > KEPT:
                shutil.rmtree(self.root / request.id, ignore_errors=True)


def closed(request: Request) -> RefusedError:
    """Why a request cannot be decided, or started, in the state that it is in."""
    name, decision, again = request.id, request.decision, "Ask again."
    match request.state:
        case "held":
            message = (
                f"`{request.plan.title}` needs an approval for {', '.join(request.needs)}, and nothing was done. "
                f"Once somebody else has run `surveyor approve {name}`, ask again."
            )
            return RefusedError("approval_needed", message, then=f"surveyor approve {name}", request=name)
        case "expired":
            message = f"The request {name} has expired. {again}"
            return RefusedError("request_expired", message, then="surveyor requests", request=name)
        case "rejected":
            why = f": {decision.reason}" if decision and decision.reason else "."
            message = f"{decision and decision.by} rejected the request {name}{why}"
            return RefusedError("request_rejected", message, then="surveyor requests", request=name)
        case "ready":
            message = f"The request {name} is ready, and needs no decision."
            return RefusedError("request_decided", message, then="surveyor requests", request=name)
        case _:
            message = f"The request {name} has been used, and is good for one use. {again}"
            return RefusedError("request_used", message, then="surveyor requests", request=name)


def _edited(name: str) -> RefusedError:
    message = f"The request {name} is not as it was made. Ask again."
    return RefusedError("request_edited", message, then="surveyor requests", request=name)


def _read(kind: type[R], path: Path) -> R | None:
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise _edited(path.parent.name) from None


def _write_once(path: Path, record: Record) -> bool:
    """Whole or not at all, and False if the file is there already."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(record.model_dump_json(indent=1).encode())
        draft.flush()
        os.fsync(draft.fileno())
        Path(draft.name).chmod(path.parent.stat().st_mode & 0o666)  # An approver has another account.
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return False
    return True


def _is_locked(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0.1):  # Longer than another look holds it.
            return False
    except Timeout:
        return True
