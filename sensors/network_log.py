"""The requests in a trace that Surveyor's own run has made, with the bodies that were kept."""

import json
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Logged:
    entry: dict[str, Any]
    """As in a HAR."""
    size: int | None
    """Of the answer's body. None if the trace lacks it."""
    body: Callable[[], bytes]


def requests_in(trace: Path | str) -> Iterator[Logged]:
    """A body can be read until the last request has been given."""
    with zipfile.ZipFile(trace) as archive:
        sizes = {one.filename: one.file_size for one in archive.infolist()}
        lines = (line for name in sizes if name.endswith(".network") for line in archive.read(name).splitlines())
        for entry in filter(None, (json.loads(line).get("snapshot") for line in lines)):
            content = entry["response"].get("content", {})
            name = content.get("_file") or f"resources/{content.get('_sha1')}"
            yield Logged(entry, sizes.get(name), partial(archive.read, name))
