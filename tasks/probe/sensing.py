"""Which sensors a component has, and turning them on it."""

import os
import shutil
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...core.config import Config
from ...core.contracts import Contract
from ...core.errors import InputError, SurveyorError
from ...core.readings import Reading
from ...core.record import Progress
from ...core.results import Run
from ...sensors.extensions import register
from ..engine.checks import checks_of, verdict_on
from .commands import observe_command
from .extended import SensorCrashed, observe_by_extension
from .keys import replay_keys
from .pages import observe_address, observe_page
from .subject import Subject
from .suite import readings_of_tests
from .terminals import observe_terminal


def require_sensors(config: Config) -> None:
    for name in dict.fromkeys(name for part in config.parts.values() for name in part.sensors):
        register(name)


def require_usable(contract: Contract, cache: Path) -> None:
    from ...sensors.contract import Checker

    Checker(contract, cache).require_sound()


def require_programs(config: Config) -> None:
    for component, part in config.parts.items():
        for program, *_ in part.commands:
            if not (os.path.lexists(Path(config.project, program)) if "/" in program else shutil.which(program)):
                message = f"The program {program}, of {component}, is not found. Install it, or mend surveyor.yaml."
                raise InputError("program_missing", message, component=component, program=program)


@dataclass(frozen=True)
class Sensing:
    config: Config
    contracts: Sequence[Contract]
    progress: Progress

    def observe(self, run: Run, folder: Path) -> None:
        """Gives a run whose tests have ended its observations, and a verdict on each check."""
        run.observations = readings_of_tests(run)
        traces = sorted({folder / path for one in run.verdicts if one.outcome for path in one.outcome.traces})
        asked = [name for name in checks_of(self.config) if not run.only or name in run.only]
        asked += [f"{one.component}.traffic" for one in self.contracts if traces and not run.only]
        for name in asked:
            subject = Subject(self.config, *name.split("."))
            self.progress(f"observing {name}")
            if readings := _guarded(subject, lambda subject: self._readings(subject, traces)):
                run.observations += readings
                run.checks.append(verdict_on(name, self.config, readings))

    def replay(self, reading: Reading) -> Reading:
        fault = reading.fault
        assert fault
        if reading.check not in checks_of(self.config):
            raise InputError("unknown_finding", f"{fault.id} is from {reading.check}, which is configured no longer.")

        def again(subject: Subject) -> list[Reading]:
            if subject.sensor == "terminal":
                return [replay_keys(subject, fault)]
            from .apis import replay_requests

            return [replay_requests(subject, self._contract(subject), fault)]

        return _guarded(Subject(self.config, reading.component, reading.sensor), again)[0]

    def _readings(self, subject: Subject, traces: list[Path]) -> list[Reading]:
        if subject.sensor == "api":
            from .apis import observe_api  # Importing Schemathesis takes a second.

            return observe_api(subject, self._contract(subject))
        if subject.sensor == "traffic":
            from .traffic import observe_traffic

            return observe_traffic(subject, self._contract(subject), traces)
        plain = {
            "command": observe_command,
            "terminal": observe_terminal,
            "http": observe_address,
            "page": observe_page,
        }
        return plain.get(subject.sensor, observe_by_extension)(subject)

    def _contract(self, subject: Subject) -> Contract:
        return next(one for one in self.contracts if one.component == subject.component)


def _guarded(subject: Subject, observe: Callable[[Subject], list[Reading]]) -> list[Reading]:
    """A sensor that crashes costs its own check, and neither the run nor the target's good name."""
    began = time.monotonic()
    try:
        readings = observe(subject)
    except InputError:
        raise
    except Exception as error:
        if os.environ.get("SURVEYOR_DEBUG"):
            traceback.print_exc()
        cause = error if isinstance(error, SensorCrashed | SurveyorError) else type(error).__name__
        summary = f"The sensor {subject.sensor} broke down, which says nothing of {subject.component}: {cause}"
        readings = [subject.reading(subject.sensor, "unclassifiable", summary, trouble="sensor_crashed")]
    for last in readings[-1:]:
        last.seconds = round(time.monotonic() - began, 2)
    return readings
