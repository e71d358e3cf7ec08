"""What kind of page a tab is showing."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .tab import Tab

PageKind = Literal["ready", "login", "challenge", "not_found", "error", "timed_out"]
"""`challenge` is a CAPTCHA, a locked account or a rate limit. `error` includes a refusal such as 403."""

DOOR_WORDS: dict[str, str] = json.loads(Path(__file__).with_name("door.json").read_text(encoding="utf-8"))
LOCKED, THROTTLED = 423, 429


def kind_of(tab: "Tab") -> PageKind:
    """Of a page that has arrived. A single-page application answers 200 to everything, so its words count too."""
    status, asks = tab.traffic.status, tab.probe("asksToSignIn")
    if status == THROTTLED or tab.probe("captcha" if asks else "wall"):
        return "challenge"
    if tab.probe("notice", "throttled") or ((asks or status >= 400) and tab.probe("notice", "locked")):
        return "challenge"
    if status in (404, 410):
        return "not_found"
    if asks and status < 500:
        return "login"
    if status >= 400 or tab.probe("announces", "crashed"):
        return "error"
    return "not_found" if tab.probe("announces", "not_found") else "ready"
