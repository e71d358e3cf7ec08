"""What `{project.name}` and `{mateo.username}` stand for in a declared request or query."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from .items import FIRST_OPTION, Item, Option
from .replay import OwnTokens
from .settings import origin
from .tab import Tab
from .trouble import Blocked

PLACEHOLDER = re.compile(r"\{([^\W\d][\w-]*)\.(\w+)\}")
Known = Mapping[str, Item | Tab]
Scalar = str | int | bool


@dataclass(frozen=True)
class Placeholders:
    known: Known

    def value(self, found: re.Match[str]) -> Scalar:
        subject, part = self.known[found[1]], found[2]
        if isinstance(subject, Tab):
            return subject.username if part == "username" else self._token(subject)
        if (value := subject.values.get(part, FIRST_OPTION)) != FIRST_OPTION:
            return value.label if isinstance(value, Option) else value
        if part not in ("address", "id") or not subject.address:
            raise Blocked(f"{found[0]} has no value at this step")
        return subject.address if part == "address" else _id_in(subject.address)

    def text(self, template: str, spell: Callable[[re.Match[str]], str] | None = None) -> str:
        return PLACEHOLDER.sub(spell or (lambda found: str(self.value(found))), template)

    def document(self, template: Any) -> Any:
        """JSON with its strings filled in. One that is a single placeholder takes that value's type."""
        if isinstance(template, dict):
            return {key: self.document(value) for key, value in template.items()}
        if isinstance(template, list):
            return [self.document(value) for value in template]
        if isinstance(template, str):
            return self.value(whole) if (whole := PLACEHOLDER.fullmatch(template)) else self.text(template)
        return template

    def url(self, template: str, tab: Tab) -> str:
        def spell(found: re.Match[str]) -> str:
            value = str(self.value(found))
            if found[2] != "address" or found.start():
                return quote(value, safe="")
            return value.rstrip("/") if template[found.end() :].startswith("/") else value

        settings = tab.browsing.settings
        url = settings.absolute(self.text(template, spell))
        if origin(url) != origin(settings.url):
            raise Blocked(f"{template} leads away from the target")
        return url

    def _token(self, tab: Tab) -> str:
        pages = [one.address for one in self.known.values() if isinstance(one, Item) and one.address]
        return OwnTokens(tab, *pages[:1], "").named("")


def _id_in(address: str) -> str | int:
    """The last number in an address, or else its last segment."""
    parts = urlsplit(address)
    segments = re.findall(r"[^/=&!]+", "/".join(parts[2:]))
    numbers = [int(segment) for segment in segments if segment.isdecimal()]
    return (numbers or segments or [""])[-1]
