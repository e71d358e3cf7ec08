"""What one command was asked to do, checked before anything starts."""

import logging
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from ..core.config import load_config
from ..core.contracts import Contract
from ..core.errors import InputError
from ..core.record import Progress
from ..core.requirements import Review
from ..core.team import Over
from ..core.usecases import load_declarations
from ..core.workspace import Workspace
from ..sensors import deployment
from ..tasks import probe
from ..tasks.engine.checks import checks_of
from ..tasks.ingest import load_contracts
from .governing import require_granted

LOG = logging.getLogger("surveyor")
"""Progress: INFO when a stage ends, DEBUG while it works."""


class Mission:
    """A plain class, which Prefect hands to tasks as it is; it would copy a record."""

    def __init__(
        self,
        project: str | Path,
        *,
        only: Collection[str] = (),
        env: str | None = None,
        url: str | None = None,
        seed: int | None = None,
        headed: bool = False,
        rediscover: bool = False,
        budget: float | None = None,
        shares: int | None = None,
        over: Over | None = None,
    ) -> None:
        self.workspace = Workspace(Path(project).resolve())
        self.config = load_config(self.workspace.project, env).at(url)
        if seed is not None:
            self.config.seed = seed
        team = self.config.team
        team.shares, team.over = shares or team.shares, over or team.over
        self.only = list(dict.fromkeys(only))
        self.headed = headed
        self.rediscover = rediscover
        self.budget = budget
        self.credentials = ""
        """The name of the block from which workers get their secrets, if any."""
        self.attempts: Counter[str] = Counter()
        self.began = datetime.now(UTC)
        self.seconds: dict[str, float] = {}
        """How long each finished stage took."""

    def progress(self, stage: str) -> Progress:
        return lambda line: LOG.debug("%s: %s", stage, line)

    def require_access(self) -> None:
        """Refuse secrets, certificates and saved sessions that cannot work, before the application is touched."""
        deployment.require_settings(self.config)
        deployment.require_saved_sessions(self.config)

    def require_sensors(self) -> None:
        """Among several checks, a missing program is something to observe, and its error comes with the run."""
        probe.require_sensors(self.config)
        for contract in load_contracts(self.config, live=False):
            probe.require_usable(contract, self.workspace.cache)
        if len(checks_of(self.config)) == 1:
            probe.require_programs(self.config)

    @cached_property
    def contracts(self) -> list[Contract]:
        """Within `application`, since an API may publish its own."""
        return load_contracts(self.config, live=True)

    @property
    def sensing(self) -> probe.Sensing:
        return probe.Sensing(self.config, self.contracts, self.progress("run"))

    @contextmanager
    def application(self, *, reset: bool = True) -> Iterator[None]:
        """Around live work: runs `target.start` and `target.reset`, and afterwards stops what it started."""
        if self.config.target.address:
            require_granted(self.workspace, resets=reset and bool(self.config.target.reset))
        self.require_access()
        with deployment.application(self.config, reset=reset) as started:
            if started:
                LOG.info("started the application at %s", self.config.target.address)
            yield

    def require_known(self, review: Review) -> None:
        known = [requirement.id for requirement in review.requirements]
        known += load_declarations(self.workspace.project).ids + checks_of(self.config)
        if unknown := [name for name in self.only if name not in known]:
            message = f"No requirement has the id {unknown[0]}. The ids start with {', '.join(known[:5])}."
            raise InputError("unknown_requirement", message, then="surveyor review", ids=unknown)
