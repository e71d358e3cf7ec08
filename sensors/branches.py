"""Putting files on a new branch of a remote, with the checkout, its index and its branches left as they are."""

import base64
import tempfile
from pathlib import Path

from ..core.errors import RefusedError, SurveyorError
from . import git


def branch_of(top: Path) -> str:
    """Empty where no branch is checked out."""
    return (git.ask(top, "symbolic-ref", "--quiet", "--short", "HEAD") or "").strip()


def commit_of(top: Path, paths: list[str], message: str) -> str:
    """A commit on top of HEAD, with these files as they are now."""
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        variables = {"GIT_INDEX_FILE": f"{scratch}/index"}
        for role in ("AUTHOR", "COMMITTER"):
            variables |= {f"GIT_{role}_NAME": "Surveyor", f"GIT_{role}_EMAIL": "surveyor@noreply.invalid"}

        def ask(*arguments: str, given: str = "") -> str:
            if (said := git.ask(top, *arguments, given=given, variables=variables)) is None:
                raise RefusedError("git_unusable", f"`git {arguments[0]}` failed.", then="git status")
            return said.strip()

        ask("read-tree", "HEAD")
        ask("update-index", "--add", "--remove", "-z", "--stdin", given="".join(f"{path}\0" for path in paths))
        return ask("commit-tree", "--no-gpg-sign", "-p", "HEAD", ask("write-tree"), given=message)


def push(top: Path, commit: str, url: str, branch: str, token: str) -> None:
    """Never by force. The token is on no command line and in no file."""
    header = "Authorization: Basic " + base64.b64encode(f"x-access-token:{token}".encode()).decode()
    settings = [(f"http.{url}.extraHeader", ""), (f"http.{url}.extraHeader", header), ("http.followRedirects", "false")]
    variables = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "http:https", "GIT_CONFIG_COUNT": str(len(settings))}
    for number, (key, value) in enumerate(settings):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    if git.ask(top, "push", "--no-verify", "--", url, f"{commit}:refs/heads/{branch}", variables=variables) is None:
        message = (
            f"The branch {branch} could not be pushed. The token must be allowed to write the repository's contents."
        )
        raise SurveyorError("forge_failed", message)
