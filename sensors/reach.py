"""What an application did for one test: the lines that a coverage tool saw run, and the pages that it served."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..core.errors import InputError
from ..core.files import read_text
from .network_log import requests_in
from .support.items import MARKER

MAX_LCOV_BYTES = 200_000_000
_LINE = re.compile(r"DA:(\d{1,6}),(-?[\d.e+]+)(,.*)?")
_VARYING = re.compile(rf"\d+|(?=.*\d)[\w=.~-]{{16,}}(?<!\.js)(?<!\.css)|.*{MARKER.pattern}.*", re.IGNORECASE)

Hits = dict[str, dict[int, bool]]
"""For each file, the lines that were watched, and whether each ran."""


def read_lcov(file: Path, project: Path, top: Path) -> Hits:
    """By paths from `top`. The file's own are absolute, or from the project."""
    hits: Hits = defaultdict(dict)
    lines: dict[int, bool] | None = None
    for number, line in enumerate(map(str.strip, read_text(file, MAX_LCOV_BYTES).split("\n")), 1):
        if line.startswith("SF:"):
            # By its bytes, as git's names are read: the locale may not be able to spell it.
            source = Path(os.path.realpath(project / os.fsdecode(line[3:].replace("\\", "/").encode())))
            lines = hits[source.relative_to(top).as_posix()] if source.is_relative_to(top) else {}
        elif line.startswith("DA:"):
            if lines is None or not (found := _LINE.fullmatch(line)):
                raise _invalid(f"is damaged at line {number}")
            lines[int(found[1])] = lines.get(int(found[1]), False) or found[2] != "0"
        elif line == "end_of_record":
            lines = None
    if lines is not None:
        raise _invalid("is cut off")
    if not any(ran for its in hits.values() for ran in its.values()):
        raise _invalid("shows no line of this checkout as run. The tool must save its data when it gets SIGTERM")
    return dict(hits)


def _invalid(what: str) -> InputError:
    return InputError(
        "coverage_invalid", f"The LCOV of team.continuous.coverage.report {what}.", then="edit surveyor.yaml"
    )


@dataclass
class Served:
    requests: set[str] = field(default_factory=set)
    pages: set[str] = field(default_factory=set)
    is_whole: bool = True
    """False if the browser had dropped a page before its text was kept."""


def served_in(traces: Iterable[str]) -> Served:
    """By any origin, since an API may have one of its own."""
    served = Served()
    for logged in (one for trace in traces for one in requests_in(trace)):
        request, response = logged.entry["request"], logged.entry["response"]
        if not request["url"].startswith("http"):
            continue
        steps = unquote(urlsplit(request["url"]).path).split("/")
        path = "/".join("*" if _VARYING.fullmatch(step) else step for step in steps)
        served.requests.add(f"{request['method']} {path}")
        content = response.get("content", {})
        if "html" in content.get("mimeType", "") and not 300 <= response["status"] < 400:
            if logged.size is not None:
                served.pages.add(logged.body().decode(errors="replace"))
            elif content.get("size"):
                served.is_whole = False
    served.is_whole &= bool(served.requests)
    return served
