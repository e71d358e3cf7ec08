"""Lenses, from Markdown with front matter: those that ship, and a team's own."""

import re
from pathlib import Path

from ...core.assessments.lens import Lens
from ...core.editable import parse_yaml
from ...core.errors import InputError
from ...core.files import read_text

_FOLDER = Path(__file__).with_name("lenses")
_FRONT_MATTER = re.compile(r"\s*?^(---[ \t]*\n.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_HELP = "surveyor assess start --help"


def lens_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.md"))


def choose_lens(name: str, rubric: Path | None) -> Lens:
    if bool(name) == bool(rubric):
        message = f"Give either --lens, which is one of {', '.join(lens_names())}, or --rubric FILE."
        raise InputError("bad_usage", message, then=_HELP)
    if name and name not in lens_names():
        message = f"There is no lens {name[:80]}. There are {', '.join(lens_names())}; your own goes after --rubric."
        raise InputError("unknown_lens", message, then=_HELP)
    return _read(rubric or _FOLDER / f"{name}.md")


def _read(path: Path) -> Lens:
    if not (parts := _FRONT_MATTER.fullmatch(read_text(path))):
        message = f"{path} has no front matter. Begin it with the lens as YAML, between two lines of ---."
        raise InputError("lens_invalid", message, then=f"edit {path}", path=str(path))
    return parse_yaml(Lens, parts[1], str(path), guidance=parts[2].strip())
