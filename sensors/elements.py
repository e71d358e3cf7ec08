"""A live page as a list of elements, each with all that could identify it."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from playwright.sync_api import Error, Frame, Locator, Page

from ..core.elements import Element

SCRIPT = Path(__file__).with_name("elements.js")


@cache
def _script() -> str:
    return f"(found) => (\n{SCRIPT.read_text(encoding='utf-8')})(found, 'data-testid')"


def read_elements(page: Page) -> list[Element]:
    """Those of the page itself come first. One inside a frame, of whatever origin, says so in `frames`."""
    elements = _of_frame(page.main_frame)
    for frame in page.frames:
        if frame.parent_frame and frame.url:  # A lazy frame has no address yet, and would never answer.
            with suppress(Error):  # A frame may go away while it is read.
                elements += _of_frame(frame)
    return elements


def describe_elements(found: Locator) -> list[Element]:
    """What a locator finds now, in its order. Two descriptions of one element have the same `xpath`."""
    return [Element(**one) for one in found.evaluate_all(_script())]


def _of_frame(frame: Frame) -> list[Element]:
    frames, inner = [], frame
    while inner.parent_frame:
        frames, inner = [inner.url, *frames], inner.parent_frame
    return [Element(**one, frames=frames) for one in frame.evaluate(_script(), None)]
