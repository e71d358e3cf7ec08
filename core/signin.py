"""The way in and the way out, as exploration learned them."""

from .moves import Move, Realization, Target
from .record import Record


class SignIn(Record):
    reach: list[Move]
    username: Target
    password: Target
    submit: list[Move]
    home: str
    """A page that asks an anonymous visitor to sign in, and doesn't ask a user."""
    landing: dict[str, str] = {}
    sign_out: Realization | None = None
