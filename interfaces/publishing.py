"""`surveyor publish`: another command's reply, for a job of GitHub Actions. It reads no configuration."""

import json
import os
from itertools import islice
from pathlib import Path

from ..core.errors import InputError, SurveyorError
from ..core.files import read_text
from ..core.impact import Loop
from ..core.record import digest
from ..core.results import Report, Run
from ..core.team import ForgeConfig
from ..core.workspace import Workspace
from ..reports.continuous import Annotation, annotations_of, loop_markdown
from ..reports.text import markdown_text
from ..sensors.jobs import pull_request_of_job
from .output import Reply

MAX_REPLY_BYTES = 50_000_000
_MAX_ANNOTATIONS = 50


def publish(workspace: Workspace, file: Path, *, comment: bool) -> Reply:
    top = Path(os.environ.get("GITHUB_WORKSPACE") or workspace.project).resolve()
    folder = "" if (name := os.path.relpath(workspace.project.resolve(), top)) == "." else f"{name}/"
    text, notes, run = _told(workspace, file, folder)
    _append("GITHUB_STEP_SUMMARY", text)
    if run:
        _append("GITHUB_OUTPUT", f"run={run.id}\nfolder={workspace.run_folder(run.id).resolve()}\n")
    address, trouble = _comment(text, folder) if comment else ("", "")
    notes = [Annotation("warning", "Surveyor left no comment", trouble)] * bool(trouble) + notes
    lines = [*map(str, notes), *[f"The comment is at {address}"] * bool(address)]
    return Reply("surveyor gate", {"summary": text, "annotations": [*map(str, notes)], "comment": address}, lines)


def _told(workspace: Workspace, file: Path, folder: str) -> tuple[str, list[Annotation], Run | None]:
    """A command that broke off, or printed nothing, is told as that. An earlier pass must not stay in the comment."""
    try:
        reply = json.loads(read_text(file, MAX_REPLY_BYTES).strip() or '{"error": {"message": "It gave no reply."}}')
        if "error" in reply:
            message = str(reply["error"]["message"])
            text = f"# Surveyor: nothing was verified\n\n{markdown_text(message)}\n"
            return text, [Annotation("error", "Surveyor did not finish", message)], None
        run = workspace.named_run(reply["run"]) if reply["run"] else None
        loop = None if "requirements" in reply else Loop.model_validate({key: reply[key] for key in Loop.model_fields})
    except (ValueError, LookupError, TypeError, RecursionError):
        message = f"{file} is not what `run`, `verify` or `continuous check` prints with --json."
        raise InputError("reply_invalid", message, then="surveyor publish --help") from None
    report = workspace.load(Report, run.id) if run else None
    text = loop_markdown(loop, run) if loop else read_text(workspace.project / report.markdown) if report else ""
    return text, list(islice(annotations_of(loop, run, folder), _MAX_ANNOTATIONS)), run


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(text)


def _comment(text: str, folder: str) -> tuple[str, str]:
    """Its address, or why there is none. The token goes to the job's own forge, whatever the checkout says."""
    if not (pull := pull_request_of_job()) or pull.is_from_fork:  # A fork's token can only read.
        return "", ""
    from ..blocks import Forge

    marker = f"<!-- surveyor {digest(folder, os.environ.get('SURVEYOR_ENV', ''))} -->"
    try:
        return Forge.configured(ForgeConfig()).keep_comment(pull.number, marker, text), ""
    except SurveyorError as error:
        return "", error.message
