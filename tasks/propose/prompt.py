"""What a model is told. All that comes from a page or a person is data: scrubbed, bounded and set between tags."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from ...core.appmap import AppMap, Entity, Form, Screen
from ...core.config import Actor
from ...core.model import encoded, tagged
from ...core.requirements import Requirement
from ...core.words import data_file, stems
from ...sensors.support.secrecy import Secrets
from ..engine.steps import examples
from .answers import MAX_STEPS

MAX_APPLICATION = 8000
MAX_SENTENCE = 2000
_MAX_NAME = 80
_MAX_NAMES = 30


def instructions() -> str:
    told = data_file(__file__, "prompt.yaml")
    lists = {"sentences": told["sentences"], **examples()}
    bullets = {name: "\n".join(f"- {line}" for line in lines) for name, lines in lists.items()}
    return told["instructions"].format(max_steps=MAX_STEPS, **bullets)


@dataclass
class Questions:
    app: AppMap
    actors: dict[str, Actor]
    secrets: Secrets

    def about(self, requirement: Requirement) -> str:
        """The records and screens that share the most words with the requirement come first."""
        wanted = set(stems(requirement.text))
        parts = [
            self._clean(part, _MAX_NAME) for part in (*map(_entity, self.app.entities), *map(_screen, self.app.screens))
        ]
        parts.sort(key=lambda part: -len(wanted & set(stems(json.dumps(part, ensure_ascii=False)))))
        actors = self._clean([{"name": name, "role": actor.role} for name, actor in self.actors.items()], _MAX_NAME)
        application = {"actors": actors, "may_write": self.app.may_write, "seen": list(_fitting(parts))}
        return tagged("application", application) + self.aside("requirement", requirement.text)

    def aside(self, tag: str, text: str) -> str:
        return tagged(tag, self._clean(text, MAX_SENTENCE))

    def _clean(self, value: object, limit: int) -> object:
        """Scrubbed before it is cut, or half of a secret would stay."""
        match value:
            case str():
                return self.secrets.scrub(value)[:limit]
            case list():
                return [self._clean(one, limit) for one in value[:_MAX_NAMES]]
            case dict():
                return {key: self._clean(one, limit) for key, one in value.items() if one}
        return value


def _fitting(parts: list[object]) -> Iterator[object]:
    room = MAX_APPLICATION
    for part in parts:
        if (size := len(encoded(part)) + 2) <= room:
            room -= size
            yield part


def _entity(entity: Entity) -> dict[str, object]:
    return {
        "record": entity.name,
        "inside": entity.parent,
        "made_by": entity.makers,
        "actions": entity.actions,
        "list": [move.text for move in entity.listing.reach if move.do == "open"],
        "forms": [_form(form) for form in (entity.create, *entity.edits)],
        "switches": [word for switch in entity.switches for word in (*switch.on_words, *switch.off_words)],
        "filters": [known.name for known in entity.listing.filters],
    }


def _form(form: Form) -> dict[str, object]:
    return {
        "reached_by": [f"{move.do} {move.target.words if move.target else move.text}".strip() for move in form.reach],
        "fields": [field.label for field in form.fields],
        "sent_by": [move.target.words if move.target else move.text for move in form.submit],
    }


def _screen(screen: Screen) -> dict[str, object]:
    """A query may hold a token, and is left out."""
    return {"page": screen.names, "address": screen.address.partition("?")[0], "open_to": screen.actors}
