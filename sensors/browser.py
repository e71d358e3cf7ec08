"""Starting Chromium, and stopping it cleanly."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from ..core.config import Config
from ..core.errors import SurveyorError, TransientError
from .support.launching import launch_options
from .support.settings import Settings
from .support.tab import Browsing, Tab
from .support.trust import trusting


class Interruptible(Browsing):
    """Ctrl-C in the middle of a Playwright call leaves it unable to close, so it is acted on between calls."""

    interrupted = False

    def using(self, tab: Tab) -> None:
        if self.interrupted:
            raise KeyboardInterrupt
        super().using(tab)


B = TypeVar("B", bound=Interruptible)


@contextmanager
def _driver() -> Iterator[Playwright]:
    with ExitStack() as stack:
        try:
            playwright = stack.enter_context(sync_playwright())
        except Error:  # Such as a use within an event loop, which is the caller's fault.
            raise
        except Exception as error:  # Playwright has no type for this.
            advice = "It needs Node.js to run, and no cap on address space (`ulimit -v`)."
            raise TransientError("browser_failed", f"Playwright's driver did not start ({error}). {advice}") from None
        yield playwright


@contextmanager
def chromium(*, headed: bool = False, ca_file: Path | None = None) -> Iterator[Browser]:
    if headed and sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise SurveyorError("no_display", "A browser window needs a screen, and DISPLAY is not set.")
    with trusting(ca_file) as trust, _driver() as playwright:
        try:
            options = launch_options(headed=headed) | trust
            browser = playwright.chromium.launch(headless=not headed, handle_sigint=False, **options)
        except Error as error:
            cause = error.message.splitlines()[0].removeprefix("BrowserType.launch: ")
            if "doesn't exist" in error.message:
                raise SurveyorError(
                    "no_browser",
                    f"No Chromium was found ({cause}). Put one on PATH, or name it in SURVEYOR_CHROMIUM.",
                    then=f"{sys.executable} -m playwright install --with-deps chromium",
                ) from None
            raise TransientError("browser_failed", f"Chromium did not start: {cause}") from None
        try:
            yield browser
        finally:
            with suppress(Error):
                browser.close()


@contextmanager
def browsing(
    config: Config, *, headed: bool = False, kind: Callable[[Browser, Settings], B] = Interruptible
) -> Iterator[B]:
    settings = Settings.of(config.model_dump())
    with chromium(headed=headed, ca_file=settings.ca_file) as browser:
        session = kind(browser, settings)
        in_main_thread = threading.current_thread() is threading.main_thread()
        usual = signal.getsignal(signal.SIGINT)
        if in_main_thread:
            signal.signal(signal.SIGINT, lambda *_: setattr(session, "interrupted", True))
        try:
            yield session
        finally:
            if in_main_thread:
                signal.signal(signal.SIGINT, usual)
            session.close()
        if session.interrupted:
            raise KeyboardInterrupt
