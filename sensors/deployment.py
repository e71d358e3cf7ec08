"""What a command needs before it touches the application: usable settings, and the application running."""

import ssl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..core.config import CONFIG_FILE, Config
from ..core.errors import InputError, SurveyorError
from ..core.versions import require_known_file
from .support.application import CommandFailed, running
from .support.codes import read_totp
from .support.sessions import SavedSession
from .support.settings import Settings
from .support.trouble import Blocked
from .support.trust import read_certificates

_IN_USE: set[tuple[str, str]] = set()


def require_settings(config: Config) -> None:
    """What the file alone cannot show: the values of its variables, and the files that it names."""
    config.require_passwords()
    settings = Settings.of(config.model_dump())
    try:
        for own in map(settings.of_component, config.parts):
            own.headers_for(own.url)
            if own.ca_file:
                ssl.create_default_context(cadata="".join(read_certificates(own.ca_file)))
    except (Blocked, ssl.SSLError) as error:
        cause = error if isinstance(error, Blocked) else "target.ca_file holds a damaged certificate"
        raise InputError("config_invalid", f"{CONFIG_FILE}: {cause}.") from None
    for name, actor in config.actors.items():
        try:
            if actor.totp_env:
                read_totp(settings.credentials(name).totp)
        except ValueError as error:
            raise InputError("totp_invalid", f"The value of {actor.totp_env} {error}.", actor=name) from None


def require_saved_sessions(config: Config) -> None:
    settings = Settings.of(config.model_dump())
    for name in filter(settings.is_saved, config.actors):
        saved = SavedSession(settings, name)
        require_known_file(saved.path, Path(config.project))
        try:
            saved.load()
        except Blocked as error:
            raise InputError("login_needed", f"{error}.", then=saved.command, actor=name) from None


@contextmanager
def application(config: Config, *, reset: bool = True) -> Iterator[bool]:
    """Gives whether it was started. Entered again within itself, it does nothing."""
    if (key := (config.project, config.target.address)) in _IN_USE:
        yield False
        return
    with ExitStack() as stack:
        try:
            started = stack.enter_context(running(Settings.of(config.model_dump()), reset=reset))
        except CommandFailed as failure:
            raise SurveyorError("command_failed", f"{str(failure).rstrip('.')}.") from None
        _IN_USE.add(key)
        stack.callback(_IN_USE.discard, key)
        yield started
