"""The plan of one act on a real form, and its file in `.surveyor/plans/`."""

import hashlib
import json
import os
import re
import stat
import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal

import rfc8785
from pydantic import Field

from .errors import InputError, RefusedError, SurveyorError
from .record import Record
from .values import Variable
from .versions import require_known
from .workspace import Workspace

VERSION = 1
MAX_BYTES = 1_000_000
PLAN_AGAIN = "surveyor plan --help"
_ID = r"[0-9]{8}T[0-9]{9}-[0-9a-f]{4}"


class Entry(Record):
    """One value for one field."""

    field: str
    value: str | bool = ""
    variable: Variable | None = None
    """Where a secret is read from, in place of `value`."""

    def __str__(self) -> str:
        if self.variable:
            return f"{self.field}: the value of ${self.variable}"
        if isinstance(self.value, bool):
            return f"{self.field}: {'ticked' if self.value else 'not ticked'}"
        # Quoted, so that a line break in a value cannot pass for a further line of the plan.
        return f"{self.field}: {json.dumps(self.value, ensure_ascii=False)}"


class Fingerprint(Record):
    """What must still be true of a form. It holds digests, and none of the page's values."""

    parts: dict[str, str]
    """By a name for people, such as “the options of Colour”."""
    unsteady: list[str] = []
    """The parts that differed between two visits."""
    clocks: list[str] = []
    """The parts that showed the present time, and may do so again."""
    strays: int = 0
    """How many parts had a new name at each visit."""


class Act(Record):
    version: Literal[1] = VERSION
    id: Annotated[str, Field(pattern=f"^{_ID}$")]
    project: str
    """The folder whose receipts say whether it was submitted. In a copy of that folder, they would not."""
    target: str
    environment: str
    actor: str
    username: str
    form: str
    entries: list[Entry]
    control: str
    """The one that may be clicked."""
    method: str
    action: str
    """Where the form's markup sends it, without the query. Empty if only a script does."""
    check: str
    """A page on which the result is to be looked for."""
    blank: Fingerprint
    """Of the form as it opens."""
    filled: Fingerprint
    """Of the control and of where it leads, once the values are in."""

    @property
    def token(self) -> str:
        return _token(self.model_dump(mode="json"))

    @property
    def deed(self) -> str:
        """The same for any two plans that put the same values in the same form."""
        return _token({"form": self.form, "entries": sorted(map(str, self.entries))})

    @property
    def described(self) -> list[str]:
        """For the person who decides. No line holds a secret or the token."""
        where = f" in {self.environment}" if self.environment else ""
        sends = f", which sends {self.method} {self.action}" if self.action else ""
        return [
            f"Open {self.form} as {self.actor or 'a visitor'}{where}",
            *(f"Set {entry}" for entry in self.entries),
            f"Click “{self.control}”{sends}",
        ]


def _token(content: dict[str, Any]) -> str:
    """SHA-256 of the RFC 8785 form, so that spacing and the order of keys do not count."""
    return hashlib.sha256(rfc8785.dumps(content)).hexdigest()


def save_act(workspace: Workspace, act: Act) -> Path:
    content = act.model_dump(mode="json") | {"token": act.token}
    data = (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode()
    if len(data) > MAX_BYTES:
        raise InputError("plan_too_large", f"The plan would be over {MAX_BYTES:,} bytes.", then=PLAN_AGAIN)
    return write_private(workspace, f"{act.id}.json", data)


def write_private(workspace: Workspace, name: str, data: bytes) -> Path:
    """Into the plans' folder, which ignores itself so that no edit to another .gitignore can expose it."""
    folder = _inside(workspace, workspace.root / "plans", ".surveyor/plans")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file, content in ((".gitignore", b"*\n"), (name, data)):
            handle, draft = tempfile.mkstemp(dir=folder, suffix=".tmp")  # Mode 0600 from the start.
            with os.fdopen(handle, "wb") as opened:
                opened.write(content)
            Path(draft).replace(folder / file)
    except OSError as error:
        raise SurveyorError("cannot_write", f"Cannot write in {folder}: {error.strerror}.", path=str(folder)) from None
    return folder / name


def plan_file(workspace: Workspace, name: str) -> Path:
    """The file that an id or a path stands for, with every link followed."""
    given = workspace.root / "plans" / f"{name}.json" if re.fullmatch(_ID, name) else workspace.project / name
    path = _inside(workspace, given, name)
    if not os.path.isfile(path):  # noqa: PTH113  Path.is_file raises at a name that is too long.
        raise _unknown(name)
    return path


def load_act(workspace: Workspace, name: str) -> Act:
    """Refuses a plan that is not, to the letter, what `surveyor plan` wrote."""
    data = _read_private(plan_file(workspace, name), name)
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats)
        require_known(content, name, VERSION)
        token = content.pop("token")
        act = Act.model_validate(content, strict=True)
        sealed = token == _token(content) == act.token
    except (ValueError, KeyError, TypeError, RecursionError):
        message = f"{name} is not a plan, or is damaged. Make a new plan."
        raise RefusedError("plan_damaged", message, then=PLAN_AGAIN) from None
    if not sealed:
        message = f"The plan {name} was changed after it was made. Make a new plan."
        raise RefusedError("plan_edited", message, then=PLAN_AGAIN)
    return act


def _inside(workspace: Workspace, path: Path, name: str) -> Path:
    try:
        real = path.resolve()
    except (OSError, ValueError, RuntimeError):  # A null byte, or a loop of links.
        raise _unknown(name) from None
    if not real.is_relative_to(workspace.project.resolve()):
        raise RefusedError("outside_workspace", f"{name} leads outside this project.", then=PLAN_AGAIN)
    return real


def _unknown(name: str) -> InputError:
    message = f"There is no plan {name[:200]}. Give the id or the path that `surveyor plan --form` printed."
    return InputError("unknown_plan", message, then=PLAN_AGAIN)


def _read_private(path: Path, name: str) -> bytes:
    """The checks are made on the open file, so that it cannot be exchanged between them and the reading."""
    try:
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            mode, data = stat.S_IMODE(os.fstat(file.fileno()).st_mode), file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError("unreadable_file", f"Cannot read {name}: {error.strerror}.", path=name) from None
    if mode & 0o077:
        message = f"{name} has mode {mode:04o}, so others may know its token or have changed it. Make a new plan."
        raise RefusedError("plan_exposed", message, then=PLAN_AGAIN)
    if len(data) > MAX_BYTES:
        raise InputError("plan_too_large", f"{name} is over {MAX_BYTES:,} bytes, and no plan is.", then=PLAN_AGAIN)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person who reads the file would go by the first of two like keys, and Python by the last."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError
    return found
