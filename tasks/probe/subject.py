"""One component, as one of its sensors is given it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...core.config import Config
from ...core.readings import Ending, Fault, Reading
from ...core.record import digest
from ...core.target import TargetConfig
from ...sensors.support.programs import secrets_around
from ...sensors.support.secrecy import Secrets
from ...sensors.support.settings import Settings


@dataclass(frozen=True)
class Subject:
    config: Config
    component: str
    sensor: str

    @property
    def part(self) -> TargetConfig:
        return self.config.parts[self.component]

    @property
    def project(self) -> Path:
        return Path(self.config.project)

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.config.model_dump()).of_component(self.component)

    @cached_property
    def secrets(self) -> Secrets:
        return secrets_around(self.settings)

    def reading(self, subject: str, outcome: Ending, summary: str, **more: Any) -> Reading:
        scrub = self.secrets.scrub
        sentence = f"{summary[:1].upper()}{summary[1:].rstrip('.')}."
        known = {"sensor": self.sensor, "component": self.component, "outcome": outcome}
        said = {
            "subject": scrub(subject),
            "summary": scrub(sentence),
            "evidence": [*map(scrub, more.get("evidence", ()))],
        }
        return Reading.model_validate(more | known | said)

    def fault(self, kind: str, what: str, **more: Any) -> Fault:
        """Its id stays the same from run to run."""
        name = f"S-{digest(self.component, self.sensor, kind, what)[:6]}"
        return Fault.model_validate({"id": name, "kind": kind, "what": what, **more})
