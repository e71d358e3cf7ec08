"""What a person says in a command, on its way into a committed record."""

from ..core.errors import InputError
from ..flows.governing import MAX_REASON, present_grant
from ..flows.governing.passage import plain


def author() -> str:
    return present_grant().caller.name


def remark(text: str, *, needed: bool) -> str:
    """On one line, and without the project's secrets."""
    text = " ".join(plain(text).split())
    if len(text) > MAX_REASON or (needed and not text):
        raise InputError("bad_usage", f"Say why, in 1 to {MAX_REASON:,} characters.", then="surveyor --help")
    return _scrubbed(text)


def holds_a_secret(text: str) -> bool:
    return _scrubbed(text) != text


def _scrubbed(text: str) -> str:
    return present_grant().secrets.scrub(text)
