"""Screenshots, accessibility trees and traces of one test, taken only when Surveyor asks for them."""

import tempfile
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import BrowserContext, Error, Page

from .secrecy import Secrets
from .tab import Tab
from .trees import tree_of


class Evidence:
    def __init__(self, folder: Path, secrets: Secrets, *, snapshots: bool = True) -> None:
        self._snapshots = snapshots
        self._folder = folder
        self._secrets = secrets
        self.traces: list[str] = []
        folder.mkdir(parents=True, exist_ok=True)

    def watch(self, context: BrowserContext) -> None:
        context.tracing.start(snapshots=self._snapshots)

    def keep_trace(self, context: BrowserContext) -> None:
        """The raw trace holds secrets, so it never lies in the project."""
        with tempfile.TemporaryDirectory() as scratch, suppress(Error):
            raw, clean = Path(scratch) / "raw.zip", self._folder / f"trace-{len(self.traces) + 1}.zip"
            cookies = [cookie.get("value", "") for cookie in context.cookies()]
            self._secrets.add(*(value for value in cookies if len(value) >= 16))
            context.tracing.stop(path=raw)
            self._secrets.scrub_trace(raw, clean)
            self.traces.append(str(clean))

    def tree(self, tab: Tab, step: int) -> str:
        path = self._folder / f"step-{step + 1}.aria.yaml"
        with suppress(Error):
            if tree := tree_of(tab):
                path.write_text(tree, encoding="utf-8")
                return str(path)
        return ""

    def screenshot(self, page: Page, step: int) -> str:
        path = self._folder / f"step-{step + 1}.jpg"
        try:
            text = page.evaluate("window.__probe?.page() ?? ''")
            if page.url == "about:blank" or self._secrets.printed_in(text):
                return ""
            page.screenshot(path=path, type="jpeg", quality=55, caret="initial")
        except Error:
            return ""
        return str(path)
