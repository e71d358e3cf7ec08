"""What each word of a sentence may be: a name that the application has, or a keyword of keywords.yaml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from .....core.appmap import VISITOR, Entity
from .....core.words import data_file, stem
from ..vocabulary import NoPath, Vocabulary

_WORD = re.compile(r""""[^"]*"|'s\b|[\w@]+(?:[-.][\w@]+)*|[^\s,.;:!()'–—-]""")
_LONGEST = 7
_ARTICLES = ("a", "an", "the", "that", "this", "its", "their", "my")
_BEING = ("be", "is", "are", "was", "were", "been", "being", "get", "gets")
_VERBS = ("show", "see", "make", "originate", "mark", "enter", "save", "keep", "land", "gone", "note", "belong")
_STARTS = ("a", "an", "the", "it", "when", "then", "and", "if", "after", "they")


@dataclass(frozen=True)
class Token:
    symbols: dict[str, str]
    """What it may be, each with the author's name that must be kept in a plain sentence. A keyword has none."""


@cache
def _keywords() -> dict[tuple[str, ...], list[str]]:
    index: dict[tuple[str, ...], list[str]] = {}
    for symbol, phrases in data_file(__file__, "keywords.yaml").items():
        for phrase in phrases:
            symbols = index.setdefault(tuple(map(stem, str(phrase).lower().split())), [])
            symbols += [symbol] * (symbol not in symbols)
    return index


def _symbols(phrase: list[str]) -> list[str]:
    """An idle word takes no ending but a plural's: "using" says nothing, and "used" does."""
    idle, written = data_file(__file__, "keywords.yaml")["idle"], " ".join(phrase)
    symbols = _keywords().get(tuple(map(stem, phrase)), [])
    return [one for one in symbols if one != "idle" or written in idle or written.removesuffix("s") in idle]


def taggings(text: str, words: Vocabulary) -> Iterator[list[Token]]:
    """Each way to cut the whole sentence into tokens, those with the longest first."""
    text = re.sub(r"(?i)\b(ca)n(?:no|')t\b", "can not", text.replace("’", "'")).replace("n't", " not")
    return _Tagger(_WORD.findall(re.sub("[“”]", '"', text)), words).taggings(0)


class _Tagger:
    def __init__(self, written: list[str], words: Vocabulary) -> None:
        self.written, self.lowered, self.words = written, [word.lower() for word in written], words
        self.at = cache(self._at)
        spans = (" ".join(self.lowered[at : at + n]) for at in range(len(written)) for n in (1, 2, 3))
        mentioned = {entity.name: entity for entity in map(self._entity, spans) if entity}
        self.entities = list(mentioned.values()) or words.app.entities

    def taggings(self, start: int) -> Iterator[list[Token]]:
        if start == len(self.written):
            yield []
        for end, tokens in self.at(start):
            yield from ([*tokens, *rest] for rest in self.taggings(end))

    def _at(self, start: int) -> list[tuple[int, list[Token]]]:
        """The tokens that begin here, and after which the rest of the sentence can be tagged too."""
        found = []
        for end in range(min(start + _LONGEST, len(self.written)), start, -1):
            names = self._names(start, end)
            keywords = self._keywords(start, end, names)
            symbols = names | dict.fromkeys(keywords, "")
            if symbols and (end == len(self.written) or self.at(end)):
                passive = [Token({"be": ""})] * (self._is_passive(start) and bool(keywords or "state" in symbols))
                found.append((end, [*passive, Token(symbols)]))
                if symbols.keys() & {"must", "author"} or [*symbols] == ["idle"]:
                    break  # The words of "have to" are not idle.
        return found

    def _keywords(self, start: int, end: int, names: dict[str, str]) -> list[str]:
        """A name is never idle, and a noun is no verb."""
        symbols, word = _symbols(self.lowered[start:end]), self.written[start]
        if "ending" in symbols and start and self._names(start - 1, start).keys() & {"ent", "holder", "field"}:
            return [*symbols, "idle"]
        is_name = "ent" in names or (start > 0 and word[1:] and word.istitle() and word.lower() not in _STARTS)
        barred = [*_VERBS * self._is_a_noun(start), *["idle"] * bool(is_name)]
        return [symbol for symbol in symbols if symbol not in barred]

    def _is_a_noun(self, at: int) -> bool:
        word, before = self.lowered[at], self.lowered[at - 1] if at else ""
        if word == "list":
            return before not in ("shall", "must", "should", "will", "can", "to", "not")
        return before in ("a", "an", "the", "its", "their", "my") and not word.endswith(("ed", "ing"))

    def _is_passive(self, at: int) -> bool:
        before = next((word for word in reversed(self.lowered[:at]) if word not in ("not", "also", "then", "only")), "")
        participle = self.lowered[at].endswith("ed") and before not in ("has", "have", "just")
        return participle or (before in _BEING and not self.lowered[at].endswith("ing"))

    def _names(self, start: int, end: int) -> dict[str, str]:
        phrase, written = " ".join(self.lowered[start:end]), " ".join(self.written[start:end])
        if phrase.isdigit():
            return {"number": phrase}
        if {*_ARTICLES, "'s", "any", "some", "one"} & set(self.lowered[start + written.startswith("My ") : end]):
            return {}
        if end - start > 1 and '"' in phrase:
            return {}
        lead = next((word for word in reversed(self.lowered[:start]) if word not in (*_ARTICLES, "new", "only")), "")
        found = {"text": written} if phrase.startswith('"') else {}
        found |= self._records(phrase, lead, start, end) | self._people(phrase, lead, end)
        name = f'"{written.strip(chr(34))}"'
        if any(self.words.same(one.name, phrase) for entity in self.entities for one in entity.listing.filters):
            is_tab = "tab" in _symbols(self.lowered[end : end + 1])  # "The Done tab" speaks of no record's state.
            found = ({} if is_tab else found) | {"filter": name}
        is_filter = any(
            self.words.same(f"{one.name} tab", phrase) for entity in self.entities for one in entity.listing.filters
        )
        if (
            not is_filter
            and self.words.screens(written)
            and (written != phrase or not ("ent" in found or _symbols(phrase.split())))
        ):
            found["place"] = name
        if self.words.among(phrase, "formats"):
            found["format"] = written
        return found

    def _people(self, phrase: str, lead: str, end: int) -> dict[str, str]:
        if self.lowered[end : end + 1] == ["'s"] or phrase.startswith(('"', "new ")):
            return {}
        try:
            actor = self.words.actor(phrase)
        except NoPath:
            return {}
        anybody = not actor or self.words.among(phrase, "anyone") or phrase in ("anyone", "anybody")
        name = f"the {phrase}" if self.words.configured(phrase) else "someone" if anybody else phrase
        name = "a visitor" if actor == VISITOR and not anybody else "a user" if name == phrase else name
        roles = {"by": ["agent"], "to": ["whom"], "for": ["whom"], "from": ["whom"]}.get(lead, ["who", "viewer"])
        return dict.fromkeys(roles, name) if lead not in ("of", "with") else {}

    def _records(self, phrase: str, lead: str, start: int, end: int) -> dict[str, str]:
        found: dict[str, str] = {}
        owns = self.lowered[end : end + 1] == ["'s"]
        if entity := self._entity(phrase):
            found |= {"ent": entity.name} if lead not in ("to", "into", "inside", "within", "under") else {}
            inside = owns or lead in ("to", "into", "inside", "within", "under", "in", "on", "for", "of", "per", "same")
            found |= {"holder": entity.name} if inside else {}
            if self._is_another(entity, start):
                found = {"another": ""}
        several = entity and phrase.endswith("s") and not entity.name.endswith("s")  # "The milestones" are records.
        if (
            not (owns or several)
            and len(phrase) > 2
            and any(self.words.find_field(one, phrase) for one in self.entities)
        ):
            found |= dict.fromkeys(("field", "column"), f'"{phrase.strip(chr(34))}"')
        states = (self.words.find_state(one, phrase.strip('"')) for one in self.entities)
        is_verb = phrase.endswith(("ed", "ing"))  # A checkbox "Email" is not ticked by emailing.
        states = (
            one for one in states if one and (one.is_switch or one.rival or not is_verb or phrase in one.name.lower())
        )
        if lead != "'s" and any(states) and (len(phrase.split()) == 1 or self._is_an_option(phrase)):
            found["becomes" if lead in ("to", "as", "into") else "state"] = f'"{phrase.strip(chr(34))}"'
        return found

    def _is_an_option(self, phrase: str) -> bool:
        names = (name for entity in self.entities for field in entity.fields for name in (field.label, *field.options))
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
