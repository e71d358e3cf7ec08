"""The file in which repairs wait for a person's review."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ...core.editable import from_yaml, to_yaml
from ...core.errors import InputError, RefusedError
from ...core.files import write_text
from ...core.record import digest
from ...core.repairs import Repair, Repairs
from ...core.versions import require_known_file
from .edits import diff

PROPOSAL_FILE = f".surveyor/{Repairs.file}"
_HEADING = f"""\
Repairs that `surveyor heal` proposes. Read each diff, delete the repairs that you don't want, and run:
  surveyor heal --apply {PROPOSAL_FILE}
What is left is tried again, and only what is proved is written."""


def identified(repairs: Iterable[Repair]) -> dict[str, Repair]:
    return {f"H-{digest(repair.diff)[:6]}": repair for repair in repairs}


def shown(changes: Mapping[str, tuple[str, str]]) -> str:
    """The diff of these files. It has no tabs or trailing spaces, which would keep YAML from showing it as a block."""
    whole = "".join(diff(path, *texts) for path, texts in sorted(changes.items()))
    return "".join(f"{line.rstrip().expandtabs(4)}\n" for line in whole.splitlines())


def basis_of(project: Path, paths: Iterable[str]) -> dict[str, str]:
    files = {path: project / path for path in sorted(set(paths))}
    return {path: digest(file.read_bytes().decode("latin-1")) if file.is_file() else "" for path, file in files.items()}


def save_proposal(proposal: Repairs, project: Path) -> None:
    require_known_file(project / PROPOSAL_FILE, project, proposal.version)
    write_text(project / PROPOSAL_FILE, to_yaml(proposal, _HEADING, sparse=True))


def load_proposal(path: Path, project: Path) -> Repairs:
    return from_yaml(Repairs, path, project if path.is_relative_to(project) else path.parent)


def rewritten(name: str) -> InputError:
    message = f"The repair {name} is not as it was proposed. Repairs may be deleted, and not rewritten."
    return InputError("repairs_invalid", message, then="surveyor heal", repair=name)


def require_fresh(proposal: Repairs, project: Path) -> None:
    now = basis_of(project, [*proposal.basis, *(edit.path for one in proposal.repairs.values() for edit in one.edits)])
    if changed := [path for path in now if now[path] != proposal.basis.get(path)]:
        message = f"The proposal is stale, or has been applied: {changed[-1]} has changed since it was made."
        raise RefusedError("stale_proposal", message, then="surveyor heal", paths=changed)
