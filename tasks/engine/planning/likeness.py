"""A vocabulary that also takes likely meanings, for the sentences that the exact one cannot place."""

import re
from typing import Any

from ....core.appmap import VISITOR, Entity, Field, Screen
from ....core.words import data_file, split
from .vocabulary import NoPath, State, Stems, Thing, Vocabulary, bare


def _likely(group: str) -> Any:
    return data_file(__file__, "likeness.yaml")[group]


class Likeness(Vocabulary):
    """Each likeness must single out one thing. The author's words may be fewer than the application's, but a word that
    the application lacks is never dropped: "an overdue project" is no project.
    """

    def __init__(self, exact: Vocabulary) -> None:
        vars(self).update(vars(exact))
        self._exact = exact

    def _is(self, text: str, group: list[str]) -> bool:
        return any(self.same(text, word) for word in group)

    def configured(self, phrase: str) -> str | None:
        if found := super().configured(phrase):
            return found
        first, _, rest = bare(phrase).partition(" ")
        if rest and self._is(first, _likely("role_prefixes")) and (found := super().configured(rest)):
            return found
        longer = {a.role: name for name, a in reversed(self.actors.items()) if self._ends(a.role, bare(phrase))}
        return next(iter(longer.values())) if len(longer) == 1 and not self.among(bare(phrase), "any_user") else None

    def actor(self, phrase: str, *, denied: bool = False) -> str | None:
        # What a visitor can do, anybody can.
        if not denied and self._is(phrase, _likely("everybody")):
            return VISITOR
        is_any = not self.configured(phrase) and self._is(bare(phrase), _likely("any_user"))
        return super().actor("a user" if is_any else phrase, denied=denied)

    def _ends(self, name: str, words: str) -> bool:
        ending = self.canon(words)
        return bool(ending) and self.canon(name)[-len(ending) :] == ending

    def find_thing(self, phrase: str, context: Entity | None = None) -> Thing | None:
        """A record may go by its state or its type alone: "a draft"."""
        name, exact = bare(phrase).lower(), self._exact.find_thing(phrase, context)
        states = [] if exact or self.configured(phrase) or "'" in name else self._having(name)
        return states[0] if len(states) == 1 else exact or super().find_thing(phrase, context)

    def _having(self, name: str) -> list[Thing]:
        found = ((entity, self._exact.find_state(entity, name)) for entity in self.app.entities)
        return [
            Thing(entity, (state,))
            for entity, state in found
            if state and self._is_a_noun(state, name) and not self.same(name.split()[-1], state.key)
        ]

    def _is_a_noun(self, state: State, name: str) -> bool:
        return not state.is_switch and state.on and (bool(state.rival) or name.endswith("s") or "user" in name)

    def _entity(self, head: str, context: Entity | None) -> Entity | None:
        if found := super()._entity(head, context):
            return found
        kind, _, last = head.rpartition(" ")
        if kind and self._is(last, _likely("record_endings")) and (found := super()._entity(kind, context)):
            return found
        entities, groups = self.app.entities, [group for group in _likely("records") if self._is(head, group)]
        for alike in (
            [entity for entity in entities if self._ends(entity.name, head)],
            [entity for entity in entities if self.same(re.split(r" (?:in|to|of|for)\b", entity.name)[0], head)],
            [entity for entity in entities if any(self._is(entity.name, group) for group in groups)],
            entities * self._is(head, _likely("any_record")),
        ):
            if alike:
                return alike[0] if len(alike) == 1 else None
        return None

    def field(self, entity: Entity, phrase: str) -> Field:
        try:
            return super().field(entity, phrase)
        except NoPath:
            wanted = self._core(bare(phrase))
            groups = [[self._core(word) for word in group] for group in _likely("fields")]
            fields = [one for one in entity.fields if one.kind != "checkbox"]
            for alike in (
                [one for one in fields if self._core(one.label) == wanted],
                [one for one in fields if self._ends(one.label, bare(phrase))],
                [one for one in fields if any(wanted in group and self._core(one.label) in group for group in groups)],
            ):
                if len(alike) == 1:
                    return alike[0]
                if alike:
                    break
            raise

    def find_state(self, entity: Entity, words: str) -> State | None:
        alike = next((other for word, other in _likely("states").items() if self.same(word, words)), "")
        return super().find_state(entity, words) or (super().find_state(entity, alike) if alike else None)

    def _core(self, name: str) -> Stems:
        words = split(name.partition("(")[0])
        return self.canon(" ".join(words[:-1] if words[1:] and words[-1] in _likely("field_endings") else words))

    def screen(self, phrase: str) -> Screen | None:
        """Of several pages by one name that the same actors reach, the first that a crawl came to."""
        screens = self.screens(phrase)
        return super().screen(phrase) or (screens[0] if len({tuple(one.actors) for one in screens}) == 1 else None)

    def screens(self, phrase: str) -> list[Screen]:
        *rest, last = split(bare(phrase)) or [""]
        shorter = " ".join(rest) if last in _likely("places") else ""
        found = super().screens(phrase) or (super().screens(shorter) if shorter else [])
        return found or super().screens(f"view {bare(phrase)}")
