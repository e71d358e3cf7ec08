"""The world of one test that needs no browser: its steps, its commands and its requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .commands import Commands
from .programs import secrets_around
from .requesting import Requests
from .settings import Settings
from .steps import Job, Roles, unmet
from .trouble import Blocked, Trouble


class Probe(Roles):
    def __init__(self, settings: Settings, job: Job) -> None:
        self.settings, self._job = settings, job
        self.secrets = secrets_around(settings)
        self.steps: list[dict[str, Any]] = []
        self.tampering = ""
        """The kind of sabotage in force, if any."""
        self.commands = Commands(self)
        self._apis: list[Requests] = []
        self._last: dict[str, Any] = {}

    def api(self, component: str, base: str = "") -> Requests:
        self._apis.append(requests := Requests(self, component, base))
        return requests

    def close(self) -> None:
        self.commands.close()
        for client in (one.client for one in self._apis):
            client.tidy()
            client.writes.close()

    def note(self, seen: str) -> None:
        if (seen := self.secrets.scrub(seen)) not in (notes := self.steps[-1]["seen"]) and len(notes) < 20:
            notes.append(seen)

    def saw(self, sensor: str, component: str, signs: dict[str, Any]) -> None:
        self._last = {"sensor": sensor, "component": component, "signs": signs}

    def account(self) -> dict[str, Any]:
        """What Surveyor's own runs keep of the test."""
        return {"steps": self.steps, **self._last}

    @property
    def may_repeat(self) -> bool:
        return all(one.client.writes.may_repeat for one in self._apis)

    @contextmanager
    def _step(self, role: str, text: str) -> Iterator[None]:
        __tracebackhide__ = True
        index, job = len(self.steps), self._job
        self.steps.append(step := {"role": role, "text": text, "status": "passed", "seen": []})
        self.tampering = job.sabotage if index == job.step else ""
        problem: Exception | None = None
        try:
            yield
        except AssertionError:
            seen = "".join(f" ({one.rstrip('.')})" for one in step["seen"][-1:])
            problem = unmet(step) if role == "then" else Blocked(f"“{text}” did not hold{seen}")
        except Trouble as trouble:
            problem = trouble
        self.tampering = ""
        self._conclude(problem)
