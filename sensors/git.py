"""What git says of a project's files."""

import os
import subprocess
from pathlib import Path

from ..core.errors import InputError, RefusedError


def differing(project: Path, ref: str) -> list[str]:
    """The files in the project's folder that are not as they are in that commit, by their paths from that folder."""
    if _git(project, "rev-parse", "--is-inside-work-tree") is None:
        message = f"{project} is not in a git checkout, so repairs could not be taken back. Commit it first."
        raise RefusedError("no_checkout", message, then="git init")
    commit = _git(project, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if commit is None and ref == "HEAD":
        raise RefusedError("no_checkout", "The checkout has no commit yet. Commit it first.", then="git status")
    if commit is None:
        raise InputError("bad_usage", f"--checkpoint-ref: git knows no commit called {ref}.", then="git log")
    changed = _git(project, "diff", "--name-only", "--no-renames", "--relative", "-z", commit.strip(), "--", ".")
    new = _git(project, "ls-files", "--others", "--exclude-standard", "-z")
    if changed is None or new is None:
        raise RefusedError("no_checkout", "Git could not say which files have changed.", then="git status")
    return sorted({*changed.split("\0"), *new.split("\0")} - {""})


def _git(project: Path, *arguments: str) -> str | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=project, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError:
        raise RefusedError("no_checkout", "Applying repairs needs git, and there is none on PATH.") from None
    return None if done.returncode else os.fsdecode(done.stdout)
