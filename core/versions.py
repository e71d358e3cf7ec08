"""Every stored format has a `version`. What a newer Surveyor wrote is refused, and is neither skipped nor replaced."""

import json
import re
from contextlib import suppress
from pathlib import Path

from .errors import RefusedError


def require_known(content: object, name: str, known: int = 1) -> None:
    """Before validating, since a newer format's keys would pass for damage. What has no version is left to that."""
    version = str(content.get("version")) if isinstance(content, dict) else ""
    if re.fullmatch("[0-9]{1,9}", version) and int(version) > known:
        message = f"{name} is for a newer Surveyor: its version is {version}, and not {known}. Upgrade this Surveyor."
        raise RefusedError("record_too_new", message, then="surveyor --version", path=name)


def require_known_file(path: Path, project: Path, known: int = 1) -> None:
    """Of JSON, or of YAML as Surveyor writes it. One that is missing or unreadable is the caller's to deal with."""
    with suppress(OSError, ValueError, RecursionError):
        text = path.read_text(encoding="utf-8-sig")
        content = json.loads(text) if path.suffix == ".json" else dict(re.findall(r"(?m)^(version): *(\d+)", text))
        require_known(content, (path.relative_to(project) if path.is_relative_to(project) else path).as_posix(), known)
