"""What git says of a project's files."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError, RefusedError
from ..core.record import digest

_AT_ONCE = 200


def differing(project: Path, ref: str) -> list[str]:
    """The files in the project's folder that are not as they are in that commit, by their paths from that folder."""
    if not shutil.which("git"):
        raise RefusedError("no_checkout", "Applying repairs needs git, and there is none on PATH.")
    if ask(project, "rev-parse", "--is-inside-work-tree") is None:
        message = f"{project} is not in a git checkout, so repairs could not be taken back. Commit it first."
        raise RefusedError("no_checkout", message, then="git init")
    commit = ask(project, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if commit is None and ref == "HEAD":
        raise RefusedError("no_checkout", "The checkout has no commit yet. Commit it first.", then="git status")
    if commit is None:
        raise InputError("bad_usage", f"--checkpoint-ref: git knows no commit called {ref}.", then="git log")
    changed = ask(project, "diff", "--name-only", "--no-renames", "--relative", "-z", commit.strip(), "--", ".")
    new = ask(project, "ls-files", "--others", "--exclude-standard", "-z")
    if changed is None or new is None:
        raise RefusedError("no_checkout", "Git could not say which files have changed.", then="git status")
    return sorted({*changed.split("\0"), *new.split("\0")} - {""})


def altered(project: Path, path: str) -> list[str]:
    """The committed files at this path that have since been changed or deleted. Outside a checkout there are none.

    In a checkout that git cannot read, it raises, unless there is no sign of such a file.
    """
    options = ["--name-only", "--no-renames", "--relative", "--diff-filter=DMT", "-z"]
    if (listed := ask(project, "diff", *options, "HEAD", "--", path)) is not None:
        return names_in(listed)
    if (home := _home(project)) and ask(project, "rev-parse", "--git-dir") is None:
        index = (home / "index").read_bytes() if os.access(home / "index", os.R_OK) else b""
        if (project / path).exists() or os.fsencode(path) in index:
            message = f"Git cannot say whether {path} is as it was committed. Install it, or see what it objects to."
            raise RefusedError("git_unusable", message, then="git status")
    return []


def head(project: Path) -> str:
    """Empty outside a checkout, and before its first commit."""
    return (ask(project, "rev-parse", "--verify", "--quiet", "HEAD") or "").strip()


def top(project: Path) -> Path | None:
    """None outside a checkout. In one that git cannot read, it raises."""
    if found := ask(project, "rev-parse", "--show-toplevel"):
        return Path(found.removesuffix("\n"))
    if _home(project):
        message = "Git cannot say whether this checkout has changed. Install it, or see what it objects to."
        raise RefusedError("git_unusable", message, then="git status")
    return None


def contents(top: Path) -> dict[str, str]:
    """For each tracked file as it now is, the id that a commit would give it."""
    staged = (line.partition("\t") for line in names_in(ask(top, "ls-files", "--stage", "-z")))
    ids = {path: details.split()[1] for details, _, path in staged}
    edited = names_in(ask(top, "diff", "--name-only", "--no-renames", "--ignore-submodules=untracked", "-z"))
    return {path: found for path, found in (ids | ids_of(top, edited)).items() if found}


def ids_of(top: Path, paths: list[str]) -> dict[str, str]:
    """Empty for what is not there. What cannot be read gets an id that nothing will match."""
    ids, files = dict.fromkeys(paths, ""), []
    for path in ids:
        if (file := top / path).is_symlink():
            ids[path] = (ask(top, "hash-object", "--stdin", given=str(file.readlink())) or "").strip()
        elif (file / ".git").exists():  # A submodule goes by its commit, and by what differs from that.
            edits = ask(file, "diff", "--binary", "HEAD")
            ids[path] = head(file) + (digest(ascii(edits)) if edits else "")
        elif file.is_file():
            files.append(path)
    for start in range(0, len(files), _AT_ONCE):
        some = files[start : start + _AT_ONCE]
        listed = ask(top, "hash-object", "--", *some)
        ids |= zip(some, listed.split() if listed else [secrets.token_hex() for _ in some], strict=True)
    return ids


def untracked(top: Path) -> list[str]:
    return names_in(ask(top, "ls-files", "--others", "--exclude-standard", "-z"))


def changed_since(top: Path, commit: str) -> list[str]:
    """The tracked files that are not as in that commit. With none, git may also lack the commit."""
    options = ["--name-only", "--no-renames", "-z", "--end-of-options"]
    return names_in(ask(top, "diff", *options, f"{commit}^{{commit}}", "--"))


def has_only_grown(project: Path, path: str) -> bool:
    committed, file = ask(project, "show", f"HEAD:./{path}"), project / path
    return committed is not None and file.is_file() and os.fsdecode(file.read_bytes()).startswith(committed)


def visible(project: Path) -> list[str] | None:
    """The files that git does not ignore. None outside a checkout."""
    listed = ask(project, "ls-files", "--cached", "--others", "--exclude-standard", "-z")
    return None if listed is None else names_in(listed)


def ignored(project: Path, paths: list[str]) -> list[str] | None:
    """Those of them that git ignores. None outside a checkout."""
    if not paths:
        return []
    if ask(project, "rev-parse", "--is-inside-work-tree") is None:
        return None
    return names_in(ask(project, "check-ignore", "--stdin", "-z", given="\0".join(paths)))


def _home(project: Path) -> Path | None:
    return next((folder / ".git" for folder in (project, *project.parents) if (folder / ".git").exists()), None)


def names_in(listed: str | None) -> list[str]:
    return [name for name in (listed or "").split("\0") if name]


def ask(project: Path, *arguments: str, given: str = "", variables: Mapping[str, str] = {}) -> str | None:
    """What git prints, or None if it fails."""
    command, environment = ["git", *arguments], {**os.environ, **variables}
    try:
        done = subprocess.run(command, cwd=project, env=environment, input=os.fsencode(given), capture_output=True)
    except FileNotFoundError:
        return None
    return None if done.returncode else os.fsdecode(done.stdout)
