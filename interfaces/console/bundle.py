"""The console as static pages. The same records give the same bytes."""

import json
from contextlib import suppress
from pathlib import Path

from ...core.config import load_config
from ...core.errors import InputError, RefusedError, SurveyorError
from ...core.evidence import sha256_of
from ...core.files import write_bytes, write_text
from ...core.versions import require_known_file
from ...core.words import counted
from ...core.workspace import Workspace
from ..output import Reply
from .index import Index, Query
from .site import Site

MANIFEST = "bundle.json"
MAX_ROWS = 5000
"""Of one list."""


def export_bundle(workspace: Workspace, folder: Path) -> Reply:
    load_config(workspace.project)
    earlier = _earlier_files(folder)
    site, pages, troubles = Site(workspace, Index(None), query=Query(size=MAX_ROWS)), {}, []
    for name in site.names:
        try:
            pages[f"{name}.html"] = site.page(name)
        except SurveyorError as error:
            pages[f"{name}.html"] = site.page_of(error, name)
            troubles.append(error.message)
    copies = {f"files/{name}": workspace.root / name for name in sorted(site.linked)}
    names = [*pages, *copies]
    _note(folder, dict.fromkeys({*earlier, *names}, ""))  # So that an export which is cut short can be made again.
    for name, text in pages.items():
        write_bytes(folder / name, text.encode(errors="replace"))
    for name, file in copies.items():
        write_bytes(folder / name, file.read_bytes())
    for name in earlier.difference(names):
        _remove(folder, name)
    _note(folder, {name: sha256_of(folder / name) for name in names})

    damaged, first = list(dict.fromkeys(troubles)), folder / "index.html"
    lines = [f"Wrote {counted(len(pages), 'page')} and {counted(len(copies), 'file')} of evidence. Open {first}"]
    fields = {"path": str(first), "pages": len(pages), "evidence": len(copies), "damaged": damaged}
    return Reply("surveyor gate", fields, [*(f"error {one}" for one in damaged), *lines], int(bool(damaged)))


def _note(folder: Path, files: dict[str, str]) -> None:
    write_text(folder / MANIFEST, json.dumps({"version": 1, "files": files}, indent=1, sort_keys=True) + "\n")


def _earlier_files(folder: Path) -> set[str]:
    """Only an empty folder is written to, or one that holds an earlier export as it was left. Hidden files may stay."""
    if folder.exists() and not folder.is_dir():
        raise InputError("bad_usage", f"{folder} is not a folder.", then="surveyor web --help")
    require_known_file(folder / MANIFEST, Path.cwd())
    noted: dict[str, str] = {}
    with suppress(OSError, ValueError, KeyError, TypeError):
        noted = dict(json.loads((folder / MANIFEST).read_bytes())["files"], **{MANIFEST: ""})
    found = set[str]()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if "/." in f"/{name}" or (path.is_dir() and not path.is_symlink()):
            continue
        if path.is_symlink() or name not in noted or noted[name] not in ("", sha256_of(path)):
            message = f"{path} is not as an export left it. Delete it, or choose an empty folder."
            raise RefusedError("file_in_use", message, then="surveyor web --help", path=str(path))
        found.add(name)
    return found - {MANIFEST}


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # Up to the first that still holds something.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
