"""`surveyor demo`: the ordinary pipeline, pointed at a small application that ships with Surveyor."""

import os
import secrets
import shlex
from pathlib import Path

from ...core.config import CONFIG_FILE
from ...core.errors import RefusedError
from ...core.files import write_text
from ...core.workspace import Workspace
from .. import replies
from ..output import Reply
from ..running import call
from .board import Board
from .web import serving

_HERE = Path(__file__).parent


def run_demo(folder: Path, *, headed: bool = False) -> Reply:
    config = (_HERE / CONFIG_FILE).read_text(encoding="utf-8")
    own = folder / CONFIG_FILE
    is_demo = own.is_file() and own.read_text(encoding="utf-8", errors="replace").startswith(config.splitlines()[0])
    if folder.exists() and any(folder.iterdir()) and not is_demo:
        message = f"{folder} holds other files, and the demo overwrites nothing."
        raise RefusedError("folder_in_use", message, then="surveyor demo --dir another-folder")
    password = os.environ["SURVEYOR_DEMO_PASSWORD"] = secrets.token_urlsafe(12)
    with serving(Board(password)) as url:
        write_text(own, config.replace("ORIGIN", url))
        if not (folder / "requirements.md").exists():
            write_text(folder / "requirements.md", (_HERE / "requirements.md").read_text(encoding="utf-8"))
        run = call("verify", folder, headed=headed)
    reply = replies.of_run(run, Workspace(folder.resolve()))
    # Finding a defect is what the demo is for, so it is done, and not failed, when it has run.
    reply.status, reply.next = 0, f"cd {shlex.quote(str(folder))} && surveyor ui"
    return reply
