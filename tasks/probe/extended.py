"""What a sensor from another package reports. Whatever goes wrong with it is never held against the target."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from ...core.readings import Ending, Reading, Signs
from ...sensors import extensions
from ...sensors.support.programs import execute, last_words
from .subject import Subject

MAX_OBSERVATIONS = 200
_MAX_BYTES = 2_000_000


class SensorCrashed(Exception):
    pass


class _Told(Signs):
    outcome: Ending
    summary: str = Field(pattern=r"\S", max_length=1000)
    subject: str = Field(default="", max_length=300)
    evidence: list[Annotated[str, Field(max_length=2000)]] = Field(default=[], max_length=20)


def observe_by_extension(subject: Subject) -> list[Reading]:
    part, name = subject.part, subject.sensor
    given = {
        "component": subject.component,
        "url": part.address,
        "options": part.sensors[name],
        "project": subject.project,
    }
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        result = Path(scratch, "result.json")
        command = [sys.executable, "-P", "-m", extensions.__name__, name, str(result)]
        ran = execute(command, subject.project, part.command_timeout, json.dumps(given, default=str).encode())
        if ran.status != 0 or not result.exists():
            said = last_words(ran.err, subject.secrets, 300)
            raise SensorCrashed(f"it {ran.ending}" + f": {said}" * bool(said))
        if result.stat().st_size > _MAX_BYTES:
            raise SensorCrashed(f"it reported over {_MAX_BYTES:,} bytes")
        try:
            told = TypeAdapter(Annotated[list[_Told], Field(max_length=MAX_OBSERVATIONS)]).validate_json(
                result.read_bytes()
            )
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"][1:])) or "what it gave"
            raise SensorCrashed(f"it gave no observation ({place}: {problem['msg']})") from None
    return [_reading(subject, one) for one in told] or [subject.reading(name, "empty", "The sensor observed nothing")]


def _reading(subject: Subject, told: _Told) -> Reading:
    signs = told.model_dump(include={*Signs.model_fields})
    signs = {key: subject.secrets.scrub(one)[-2000:] if isinstance(one, str) else one for key, one in signs.items()}
    return subject.reading(
        told.subject or subject.sensor, told.outcome, told.summary, signs=signs, evidence=told.evidence
    )
