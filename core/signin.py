"""The way in and the way out, as exploration learned them."""

from .moves import Move, Realization, Target
from .record import Record


class SignIn(Record):
    """The first form. A page for the password and one for a code are recognised when they come."""

    reach: list[Move] = []
    username: Target | None = None
    """None where there is no form, or one that asks for a key alone."""
    password: Target | None = None
    """None where it is asked for in a second step."""
    submit: list[Move] = []
    basic: bool = False
    """Whether the application asks by HTTP basic authentication."""
    home: str = ""
    """A page that asks an anonymous visitor to sign in, and doesn't ask a user."""
    landing: dict[str, str] = {}
    sign_out: Realization | None = None
    barred: dict[str, str] = {}
    """The actors whom a CAPTCHA, a lock or an expired session kept out of the exploration, with the reason."""

    @property
    def has_form(self) -> bool:
        return bool(self.username or self.password)

    @property
    def is_by_key(self) -> bool:
        return self.has_form and not self.username
