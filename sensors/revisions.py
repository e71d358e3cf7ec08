"""A checkout as it was in a commit, and as it is now."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from ..core.errors import InputError, RefusedError
from ..core.files import MAX_BYTES
from ..core.impact import Change
from . import git

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_STATES: dict[str, Literal["added", "deleted"]] = {"A": "added", "D": "deleted"}


@dataclass(frozen=True)
class Revision:
    top: Path
    commit: str = ""
    """Empty for the files as they are now."""

    @classmethod
    def now(cls, project: Path) -> Self:
        if not (top := git.top(project)) or not git.head(top):
            message = f"{project} is not in a git checkout with a commit, so there is no change to look at."
            raise RefusedError("no_checkout", message, then="git status")
        return cls(top.resolve())

    def at(self, ref: str) -> "Revision | None":
        found = git.ask(self.top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        return Revision(self.top, found.strip()) if found else None

    def base(self, ref: str | None) -> "Revision":
        """Without a name, the main branch."""
        if found := next(filter(None, map(self.at, _USUAL_BASES if ref is None else [ref.replace("\0", "")])), None):
            return found
        if ref is None:
            message = "There is no branch called main or master to compare with. Name one with --base."
            raise InputError("unknown_base", message, then="git branch --all")
        message = f"Git knows no commit called {ref[:100]}. A shallow clone lacks most: fetch it."
        raise InputError("unknown_base", message, then="git fetch --unshallow")

    def fork_from(self, base: "Revision") -> "Revision":
        """Where the present branch left it. If a shallow clone cannot tell, the base itself, which differs by more."""
        found = git.ask(self.top, "merge-base", base.commit, "HEAD")
        return Revision(self.top, found.strip()) if found else base

    def holds(self, commit: str) -> bool:
        """Whether what is checked out has that commit in its history."""
        return git.ask(self.top, "merge-base", "--is-ancestor", commit, "HEAD") is not None

    def read(self, path: str) -> bytes | None:
        """None for what is not there, or is no file. It is cut off beyond the limit on a file's size."""
        if self.commit:
            found = git.ask(self.top, "cat-file", "blob", f"{self.commit}:{path}")
            return None if found is None else os.fsencode(found)[: MAX_BYTES + 1]
        if (file := self.top / path).is_symlink() or not file.is_file():
            return None
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)

    def text(self, path: str) -> str | None:
        """None for a file whose lines cannot be compared."""
        data = self.read(path)
        if data is None or len(data) > MAX_BYTES or b"\0" in data:
            return None
        return data.decode("utf-8-sig", errors="surrogateescape").replace("\r\n", "\n")

    def ids(self) -> dict[str, str]:
        """Git's id of each file in the commit."""
        listed = git.names_in(git.ask(self.top, "ls-tree", "-r", "-z", "--full-tree", self.commit))
        return {path: details.split()[2] for details, _, path in (line.partition("\t") for line in listed)}

    def changes_to(self, later: "Revision") -> list[Change]:
        """A file that was moved is one deleted and one added."""
        options = ["--name-status", "--no-renames", "--no-ext-diff", "--ignore-submodules=untracked", "-z"]
        listed = git.ask(self.top, "diff", *options, self.commit, *filter(None, [later.commit]), "--")
        if listed is None:
            raise RefusedError("git_unusable", "Git could not say which files have changed.", then="git status")
        words = git.names_in(listed)
        found = {path: _STATES.get(state, "changed") for state, path in zip(words[::2], words[1::2], strict=True)}
        if not later.commit:
            found |= {path: "changed" if path in found else "added" for path in git.untracked(self.top)}
        return [
            Change.model_validate({"path": path.encode(errors="backslashreplace").decode(), "state": state})
            for path, state in sorted(found.items())
        ]

    def mentioning(self, word: str, pattern: str) -> list[str]:
        """Those of the commit's files that fit the pattern and hold the word."""
        found = git.ask(self.top, "grep", "-zlwF", "--no-color", "-e", word, self.commit, "--", pattern)
        return [name.removeprefix(f"{self.commit}:") for name in git.names_in(found)]
