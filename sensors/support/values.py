"""The values that `{placeholders}` in written steps stand for, in one run."""

import re
from collections.abc import Mapping

from .items import MARKER, Item
from .scene import Scene
from .trouble import Blocked

PLACEHOLDER = re.compile(r"\{(?P<name>\w[\w -]*)(?:\.(?P<part>[\w -]+))?(?::(?P<size>\d+))?\}")


class Values:
    def __init__(self, scene: Scene, templates: Mapping[str, str]) -> None:
        self._scene = scene
        self._templates = templates
        self.known: dict[str, str] = {}
        """By the placeholder as it is written, without a length."""
        scene.sampler.item({}, [])  # Markers are numbered within a record.

    def of(self, text: str) -> str:
        return PLACEHOLDER.sub(self._value, text)

    def valid(self, text: str, kind: str) -> str:
        """Sabotage: in place of a value that must be refused, one for this kind of field that must not."""
        sized = [found["name"] for found in PLACEHOLDER.finditer(text) if found["size"]]
        if sized:
            self.known |= {f"{{{name}}}": self._new(self._templates[name]) for name in sized}
            return self.of(re.sub(r":\d+}", "}", text))
        if MARKER.search(value := self.of(text)):
            return MARKER.sub(lambda _: self._new("{marker}"), value)
        shapes = {"email": "{marker}@example.com", "url": "https://example.com/{marker}", "number": "{number}"}
        return self.known.setdefault(
            f"valid {kind}", self._new((shapes | {"password": "{password}"}).get(kind, "{marker}"))
        )

    def _value(self, found: re.Match[str]) -> str:
        name, part = found["name"], found["part"]
        key = f"{{{name}.{part}}}" if part else f"{{{name}}}"
        if key in self.known:
            return self.known[key]
        if part:
            return getattr(self._scene.credentials(name), "password" if part == "password" else "username")
        if name not in self._templates:
            raise Blocked(f"{key} has no value yet")
        item = Item({name: self._new(self._templates[name])}, self._templates)
        self.known[key] = self._scene.resized(item, name, int(found["size"])) if found["size"] else item[name]
        return self.known[key]

    def _new(self, template: str) -> str:
        return str(self._scene.sampler.value(template))
