"""A sandbox on a runner of GitHub Actions. The job starts a bubblewrap sandbox there, with the same allow-list."""

import math
import os
import time
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, SurveyorError
from ..core.model import is_loopback
from ..core.starters import filled
from .provider import TEMPLATES, Provider, Status, failure, missing
from .spec import file_of

if TYPE_CHECKING:
    from ..blocks import Forge

MAX_MINUTES = 340
"""A job on GitHub's own runners gets 360, and some go on setting up."""
_WAIT_S = 90


class GitHub(Provider):
    def written(self) -> dict[str, str]:
        sandbox = self.sandbox
        if not sandbox.action or sandbox.lifetime_minutes > MAX_MINUTES or is_loopback(sandbox.server):
            needs = f"an action, a server that a runner can reach, and a lifetime of {MAX_MINUTES} minutes at most"
            file = file_of(sandbox.name)
            raise InputError("sandbox_invalid", f"{file}: on GitHub it needs {needs}.", then=f"edit {file}")
        values = {
            "minutes": math.ceil(sandbox.lifetime_minutes) + 20,
            "folder": os.path.relpath(self.project, self.top),
        }
        path = os.path.relpath(self.top / ".github" / "workflows" / self._workflow, self.project)
        return {path: filled(TEMPLATES / "workflow.yml.jinja", sandbox=sandbox, **values)}

    def require(self) -> None:
        try:
            self._forge()
        except SurveyorError as error:
            raise missing(f"GitHub cannot be asked. {error.message}") from None

    def status(self) -> Status:
        self.require()
        if not (run := self._last_run()):
            return Status(state="new")
        started = datetime.fromisoformat(run["created_at"])
        ends = started + timedelta(minutes=self.sandbox.lifetime_minutes)
        status = Status(state="running", started=started, ends=ends, log=run["html_url"])
        if run["status"] == "completed":
            status.state, status.reason = "stopped", f"its job has ended: {run['conclusion']}"
        return status

    def start(self) -> None:
        """Waits for the run to be listed, so that a second launch finds it."""
        self._forge().start_workflow(self._workflow)
        self._await("running")

    def sync(self) -> list[str]:
        """Its copy is a commit, so a newer one takes a new job. Its results come by way of the store."""
        run = self._last_run()
        if run and run["status"] != "completed" and self._forge().tip_of(run["head_branch"]) != run["head_sha"]:
            self.stop()
            self.start()
        return []

    def stop(self) -> None:
        if (run := self._last_run()) and run["status"] != "completed":
            self._forge().cancel_workflow_run(run["id"])
            self._await("stopped")

    def remove(self) -> None:
        """A runner keeps nothing."""

    @property
    def _workflow(self) -> str:
        return f"surveyor-sandbox-{self.sandbox.name}.yml"

    def _forge(self) -> "Forge":
        from ..blocks import Forge

        return Forge.configured(self.config.team.forge)

    def _last_run(self) -> dict[str, Any] | None:
        return self._forge().last_workflow_run(self._workflow)

    def _await(self, state: str) -> None:
        deadline = time.monotonic() + _WAIT_S
        while (status := self.status()).state != state:
            if time.monotonic() > deadline:
                raise failure(f"The job is not {state} yet", status.log)
            time.sleep(2)
