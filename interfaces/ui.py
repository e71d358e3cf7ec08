"""The Prefect UI on the project's past runs."""

import os
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from ..core.errors import RefusedError
from ..core.workspace import Workspace
from ..flows.embedding import LocalServer, team_server
from .output import Reply


def serve(workspace: Workspace, port: int, announce: Callable[[Reply], None], *, open_browser: bool) -> None:
    def show(url: str, hint: str) -> None:
        announce(Reply("surveyor verify", {"url": url}, [f"The Prefect UI is at {url}{hint}"]))
        if open_browser:
            webbrowser.open(url)

    if api := team_server():
        show(os.environ.get("PREFECT_UI_URL") or api.rstrip("/").removesuffix("/api"), "")
        return
    if not (workspace.root / "prefect").exists():
        raise RefusedError(
            "stage_not_run", "No flow has run in this project on this machine yet.", then="surveyor verify"
        )
    server = LocalServer(workspace, port=port, ui=True)
    try:
        server.wait_until_ready()
        with suppress(KeyboardInterrupt):
            show(f"{server.url}/runs", " (Ctrl-C stops it)")
            server.wait()
    finally:
        server.stop()
