"""Caching by content. Prefect's own policies ignore what files hold, which task it is, and the code that it calls."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prefect.cache_policies import CachePolicy
from prefect.context import TaskRunContext
from pydantic import BaseModel

from .. import core, sensors, tasks
from ..tasks.ingest import Sources
from .mission import Mission


@cache
def _code() -> bytes:
    """Surveyor's own source and data: a new release, or an edit, starts afresh."""
    roots = [Path(package.__path__[0]) for package in (core, sensors, tasks)]
    files = sorted(file for root in roots for file in root.rglob("*") if file.suffix in (".py", ".yaml"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _content(value: object) -> bytes:
    match value:
        case Path():
            try:
                with value.open("rb") as file:
                    return bytes(value) + hashlib.file_digest(file, "sha256").digest()
            except OSError:
                return bytes(value)
        case list():
            return b"\0".join(map(_content, value))
        case str():
            return value.encode(errors="replace")
        case Sources():
            return _content(value.content())
        case Mission():
            actors = [name.encode() + _content(actor) for name, actor in value.config.actors.items()]
            parts = [name.encode() + _content(part) for name, part in value.config.parts.items()]
            avoided = [words.encode() for words in value.config.target.avoid]
            return b"\0".join([*actors, *avoided, *parts * value.config.has_sensors])
        case BaseModel():
            return value.model_dump_json().encode()
        case _:
            raise TypeError(f"no content hash for {type(value).__name__}")


@dataclass
class ByContent(CachePolicy):
    def compute_key(
        self, task_ctx: TaskRunContext, inputs: dict[str, Any], flow_parameters: dict[str, Any], **kwargs: Any
    ) -> str:
        return f"{task_ctx.task.name}-{hashlib.sha256(_code() + _content(list(inputs.values()))).hexdigest()[:32]}"
