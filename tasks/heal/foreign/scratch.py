"""A copy of a project to try repairs in."""

import io
import os
import shutil
import tempfile
import tokenize
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ....core.errors import SurveyorError
from ....core.files import read_bytes

_LEFT_OUT = {".git", ".hg", ".surveyor", "__pycache__", ".pytest_cache", "test-results", "playwright-report"}


def _is_installed(folder: Path) -> bool:
    return folder.name == "node_modules" or (folder / "pyvenv.cfg").exists()


def own_files(root: Path) -> Iterator[Path]:
    """Files and links, and each folder of installed packages as one entry."""
    for entry in sorted(root.iterdir()):
        if entry.name in _LEFT_OUT or not os.access(entry, os.R_OK):
            continue
        if entry.is_dir() and not (entry.is_symlink() or _is_installed(entry)):
            yield from own_files(entry)
        elif entry.is_dir() or entry.is_file():
            yield entry


@contextmanager
def copy_of(project: Path) -> Iterator[Path]:
    """Installed packages are linked, and so are those above the project, where Node would look too."""
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        root = Path(scratch).resolve() / project.name
        try:
            root.mkdir()
            for entry in own_files(project):
                copy, real = root / entry.relative_to(project), entry.resolve()
                copy.parent.mkdir(parents=True, exist_ok=True)
                if entry.is_symlink() and real.is_relative_to(project):
                    copy.symlink_to(root / real.relative_to(project))
                elif entry.is_dir():
                    copy.symlink_to(real)
                else:
                    shutil.copy(entry, copy)
            if above := next((p / "node_modules" for p in project.parents if (p / "node_modules").is_dir()), None):
                (root.parent / "node_modules").symlink_to(above)
        except OSError as error:
            raise SurveyorError("system_error", f"Cannot copy {error.filename}: {error.strerror}.") from None
        yield root


def read_source(file: Path) -> tuple[str, str]:
    """Its text exactly, with any byte order mark and its own line ends, and the encoding to write it back in."""
    data = read_bytes(file)
    encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0] if file.suffix == ".py" else "utf-8"
    encoding = encoding.removesuffix("-sig")
    return data.decode(encoding), encoding
