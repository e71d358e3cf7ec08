"""Reaching into frames, and saying whether one is why a control was not found."""

from contextlib import suppress

from playwright.sync_api import Error, FrameLocator, Locator, Page

INTO = " >>> "
"""In a selector of rows, this steps into the frame that stands before it."""


def select(page: Page, selector: str) -> Locator:
    *frames, last = selector.split(INTO)
    scope: Page | FrameLocator = page
    for frame in frames:
        scope = scope.locator(frame).content_frame
    return scope.locator(last)


def frame_cause(page: Page, missing: Locator) -> str:
    """A frame is the confirmed, a suspected or an excluded cause. Whichever it is, the gap is in the test's reach."""
    frames, unread = page.locator("iframe, frame").filter(visible=True), False
    for index in range(frames.count()):
        frame, searched = frames.nth(index).content_frame, False
        with suppress(Error):
            if frame.locator(missing).count():
                return "a frame is the confirmed cause: the control is inside one"
            searched = frame.locator("body").evaluate(_WHOLE, timeout=500)
        unread |= not searched
    if unread:
        return "a frame is a suspected cause: one on the page could not be searched"
    return "a frame is excluded as the cause"


_WHOLE = "body => location.protocol !== 'chrome-error:' && !body.querySelector('iframe, frame')"
