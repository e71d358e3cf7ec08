"""The project's files go into a sandbox, and the records of its runs come out.

The half that touches the sandbox's copy runs within its isolation, as `python -m surveyor.sandbox.exchange`, from
standard input to standard output. So no link that the sandbox has laid in its copy can lead a write outside.
"""

import json
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..core import parcels
from ..core.errors import SurveyorError
from ..core.files import write_bytes, write_text
from ..core.results import Run
from ..core.workspace import Workspace

BUSY = 3
_HAVE = ".surveyor/cache/have.json"
_GIVEN = ".surveyor/cache/given.json"
_RESULTS = ("runs", "history", "energy", "audit", "journal", "receipts")
_RESULT = re.compile(
    r"\.surveyor/(runs/[\w-]+(/[\w-][\w.-]*)+|(history|energy|audit|journal|receipts)/[\w-][\w.-]*)", re.ASCII
)
_STAYS_OUT = re.compile(r"(.*/)?(\.env(\..*)?|[^/]*\.env)|\.surveyor/(sessions|cache|prefect|requests|backups)/.*")


def given_of(project: Path, visible: Iterable[str] | None) -> list[str]:
    """Of the files that git does not ignore, or outside a checkout of all: those that hold no secret by their kind."""
    names = [*(parcels.files_under(project) if visible is None else visible)]
    names += [file.relative_to(project).as_posix() for file in project.glob(".surveyor/receipts/*.json")]
    real = {name: (project / name).resolve() for name in names if (project / name).is_file()}
    inside = {name: file.relative_to(project).as_posix() for name, file in real.items() if file.is_relative_to(project)}
    # A link must not bring in what is left out under its own name.
    return sorted(
        name for name, own in inside.items() if own in real and not any(map(_STAYS_OUT.fullmatch, (name, own)))
    )


def outgoing(project: Path, names: list[str]) -> bytes:
    return parcels.pack(project, names, {_HAVE: json.dumps(_results_in(project))})


def take_results(project: Path, parcel: bytes) -> list[str]:
    """Only records of runs, and none in place of a file that is there. Gives the new runs."""
    have, runs = set(map(_identity, _results_in(project))), []
    files = {name: content for name, content, _ in parcels.contents(parcel) if _RESULT.fullmatch(name)}
    finished = tuple(f".surveyor/runs/{run}/" for run in Workspace(project).run_ids())
    for name in sorted(files, key=lambda name: name.endswith(f"/{Run.file}")):  # That one marks a run as finished.
        if _identity(name) not in have and not name.startswith(finished):
            write_bytes(project / name, files[name])
            runs += [Path(name).parent.name] * name.endswith(f"/{Run.file}")
    if (receipts := project / ".surveyor/receipts").is_dir():
        write_text(receipts / ".gitignore", "*\n")
    return runs


def _results_in(project: Path) -> list[str]:
    return [name for folder in _RESULTS for name in parcels.files_under(project, f".surveyor/{folder}")]


def _identity(name: str) -> str:
    """A receipt is the same one after it has been put away."""
    return re.sub(r"(?<=^\.surveyor/receipts/)(settled|superseded)/", "", name)


def _exchange(copy: Path, parcel: bytes) -> bytes:
    before = []
    with suppress(OSError, ValueError):
        before = json.loads((copy / _GIVEN).read_bytes())
    names = [name for name, _, _ in parcels.contents(parcel)]
    for name in {*before} - {*names}:
        (copy / name).unlink(missing_ok=True)
    write_text(copy / _GIVEN, json.dumps(parcels.unpack(parcel, copy)))
    have = set(json.loads((copy / _HAVE).read_bytes()))
    for name in have:
        if _identity(name) != name:
            (copy / _identity(name)).unlink(missing_ok=True)
    finished = tuple(f".surveyor/runs/{run}/" for run in Workspace(copy).run_ids())
    known = tuple(name.removesuffix(Run.file) for name in have if name.endswith(f"/{Run.file}"))
    new = [
        name
        for name in _results_in(copy)
        if _RESULT.fullmatch(name) and name not in have and not name.startswith(known)
    ]
    return parcels.pack(
        copy, [name for name in new if name.startswith(finished) or not name.startswith(".surveyor/runs/")]
    )


if __name__ == "__main__":
    try:
        with Workspace(Path.cwd()).exclusive():
            sys.stdout.buffer.write(_exchange(Path.cwd(), sys.stdin.buffer.read()))
    except SurveyorError as error:
        print(error.message, file=sys.stderr)
        sys.exit(BUSY if error.code == "workspace_busy" else 1)
