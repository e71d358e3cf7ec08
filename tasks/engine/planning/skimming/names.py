"""Which of the application's names some words of a sentence may be, by the symbols of shapes.yaml."""

import re

from .....core.appmap import VISITOR, Entity
from ..vocabulary import NoPath, State, Vocabulary
from .keywords import symbols_of

_ARTICLES = ("a", "an", "the", "that", "this", "its", "their", "my")
_INTO = ("to", "into", "inside", "within", "under")
_ROLES = {"by": ["agent"], "to": ["whom"], "for": ["whom"], "from": ["whom"], "of": [], "with": []}
"""What a person is after each of these words."""


class Names:
    """Each symbol comes with the words that stand for it in a plain sentence."""

    def __init__(self, written: list[str], words: Vocabulary) -> None:
        self.written, self.lowered, self.words = written, [word.lower() for word in written], words
        spans = (" ".join(self.lowered[at : at + n]) for at in range(len(written)) for n in (1, 2, 3))
        mentioned = {entity.name: entity for entity in map(self._entity, spans) if entity}
        self.entities = list(mentioned.values()) or words.app.entities

    def at(self, start: int, end: int) -> dict[str, str]:
        written, following = " ".join(self.written[start:end]), self.lowered[end : end + 1]
        inner = self.lowered[start + written.startswith("My ") : end]
        if written.isdigit():
            return {"number": written}
        if {*_ARTICLES, "'s", "any", "some", "one"} & set(inner) or (end - start > 1 and '"' in written):
            return {}
        phrase, owns = written.lower(), following == ["'s"]
        lead = next((word for word in reversed(self.lowered[:start]) if word not in (*_ARTICLES, "new", "only")), "")
        found = {"text": written} if written.startswith('"') else {}
        found |= self._record(phrase, lead, start, owns) | self._value(phrase, lead, owns)
        found |= {} if owns else self._person(phrase, lead)
        if self._is_a_filter(phrase):  # "The Done tab" speaks of no record's state.
            found = ({} if "tab" in symbols_of(following) else found) | {"filter": _quoted(written)}
        common = written == phrase and ("ent" in found or symbols_of(phrase.split()))
        if self.words.screens(written) and not (common or self._is_a_filter(phrase, " tab")):
            found["place"] = _quoted(written)
        return found | ({"format": written} if self.words.among(phrase, "formats") else {})

    def _person(self, phrase: str, lead: str) -> dict[str, str]:
        if phrase.startswith(('"', "new ")):
            return {}
        try:
            actor = self.words.actor(phrase)
        except NoPath:
            return {}
        if self.words.configured(phrase):
            name = f"the {phrase}"
        elif not actor or phrase in ("anyone", "anybody"):
            name = "someone"
        else:
            name = "a visitor" if actor == VISITOR else "a user"
        return dict.fromkeys(_ROLES.get(lead, ["who", "viewer"]), name)

    def _record(self, phrase: str, lead: str, start: int, owns: bool) -> dict[str, str]:
        if not (entity := self._entity(phrase)):
            return {}
        if self._is_another(entity, start):
            return {"another": ""}
        holds = owns or lead in (*_INTO, "in", "on", "for", "of", "per", "same")
        return dict.fromkeys(["ent"] * (lead not in _INTO) + ["holder"] * holds, entity.name)

    def _value(self, phrase: str, lead: str, owns: bool) -> dict[str, str]:
        """A field or a state. "The milestones" are records, even where a field is called Milestone."""
        found: dict[str, str] = {}
        kind, plain = self._entity(phrase), phrase.strip('"')
        records = owns or (kind and phrase.endswith("s") and not kind.name.endswith("s"))
        if not records and len(plain) > 2 and any(self.words.find_field(one, plain) for one in self.entities):
            found = dict.fromkeys(("field", "column"), _quoted(plain))
        states = filter(None, (self.words.find_state(one, plain) for one in self.entities))
        if lead != "'s" and any(self._names_state(plain, state) for state in states):
            found["becomes" if lead in ("to", "as", "into") else "state"] = _quoted(plain)
        return found

    def _names_state(self, phrase: str, state: State) -> bool:
        """A checkbox "Email" is not ticked by emailing."""
        if " " in phrase:
            return self.words.same(phrase, state.name)
        return bool(
            state.is_switch or state.rival or phrase in state.name.lower() or not phrase.endswith(("ed", "ing"))
        )

    def _is_a_filter(self, phrase: str, ending: str = "") -> bool:
        names = (one.name + ending for entity in self.entities for one in entity.listing.filters)
        return any(self.words.same(name, phrase) for name in names)

    def _entity(self, phrase: str) -> Entity | None:
        plain = not re.search(r"""["']|\b(?:an?|the|new|existing|own|it|them|ones?|any|some)\b""", phrase)
        thing = self.words.find_thing(phrase) if plain else None
        return thing.entity if thing and not thing.states else None

    def _is_another(self, entity: Entity, start: int) -> bool:
        """The second "a ticket" of a sentence is not the first."""
        indefinite = [at + 1 for at, word in enumerate(self.lowered[:start]) if word in ("a", "an")]
        earlier = (" ".join(self.lowered[at : at + n]) for at in indefinite[:-1] for n in (1, 2))
        is_person = self.words.among(entity.name, "any_user")
        return indefinite[-1:] == [start] and not is_person and any(self._entity(one) is entity for one in earlier)


def _quoted(name: str) -> str:
    return '"' + name.strip('"') + '"'
