"""What a sentence, a link or an address is about: who does what to which thing, and with what outcome.

Two texts belong together when they agree in these. That they share a word means nothing.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import inflection

from ....core.appmap import VISITOR, AppMap
from ....core.knowledge import Knowledge
from ....core.requirements import Requirement
from ....core.words import article, data_file, lexicon, split, stem

Outcome = Literal["done", "denied", "objected"]
"""It went through, the actor was turned away, or the input was."""
Need = tuple[str, Outcome]
Terms = tuple[str, ...]
WITHOUT_THING = ("sign_in", "sign_out")


def meanings(key: str) -> Any:
    return data_file(__file__, "meanings.yaml")[key]


def phrase(form: str, action: str, thing: str) -> str:
    """An action on a thing in words. `form` is `do` or `doing`."""
    return fill(meanings("actions")[action][form], thing)


def fill(template: str, thing: str, **more: str) -> str:
    return template.format(a=article(thing or "record"), many=inflection.pluralize(thing or "page"), **more)


@dataclass(frozen=True)
class Meaning:
    actors: tuple[str, ...]
    """Those whom the sentence's subject may stand for. None, if it speaks of anybody."""
    thing: str
    needs: tuple[Need, ...]
    rest: Mapping[str, str]
    """All its other words that say something: each term, and how it was written."""


class Language:
    """The names of things and of actors in one project."""

    def __init__(self, app: AppMap, knowledge: Knowledge, roles: Mapping[str, str], nouns: Iterable[str] = ()) -> None:
        groups = [*lexicon("synonyms"), *([fact.name, *fact.synonyms] for fact in knowledge.facts)]
        single = [*meanings("alike"), *(group for group in groups if "delete" not in group)]
        self._same = {stem(word): stem(group[0]) for group in single if group[0].isalpha() for word in group[1:]}
        self._things: dict[Terms, str] = {}
        for name, *aliases in [*([e.name, *e.aliases] for e in app.entities), *([noun] for noun in nouns)]:
            if (own := _singulars(name)) and own not in self._things:
                synonyms = [word for group in groups if own in map(_singulars, group) for word in group]
                for spelling in (name, *aliases, *synonyms):
                    for words in (_singulars(spelling), _singulars("".join(split(spelling)))):
                        self._things.setdefault(words, inflection.singularize(" ".join(split(name))))
        self._actors: dict[Terms, tuple[str, ...]] = {self.terms(word): (VISITOR,) for word in lexicon("anonymous")}
        for name, role in roles.items():
            for terms in {self.terms(name), self.terms(role)}:
                self._actors[terms] = (*self._actors.get(terms, ()), name)
        for word in lexicon("any_user"):
            self._actors.setdefault(self.terms(word), ())
        self._actions = {self.terms(w): name for name, action in meanings("actions").items() for w in action["words"]}
        self._idle = self._set(*meanings("filler"), *meanings("negations"), *meanings("rejections"))

    def terms(self, text: str) -> Terms:
        return tuple(self._same.get(stem(word), stem(word)) for word in split(text))

    def _set(self, *words: str) -> set[str]:
        return {term for word in words for term in self.terms(word)}

    def things(self, text: str) -> list[str]:
        return [thing for _, thing in _found(_singulars(text), self._things)]

    def actions(self, text: str) -> list[str]:
        return [action for _, action in _found(self.terms(text), self._actions)]

    def nouns(self, text: str) -> str:
        """The text without its verbs and small words: “todos” of “Adding todos”."""
        words, terms = split(text), self.terms(text)
        verbs = {index for span, _ in _found(terms, self._actions) for index in span}
        kept = [index for index, term in enumerate(terms) if index not in verbs and term not in self._idle]
        # A small word may be the head of a name, as in “flat pages”.
        end = kept[-1] + 1 + (kept[-1] + 1 < len(words) and stem(words[kept[-1] + 1]) in _heads()) if kept else 0
        return " ".join(words[index] for index in range(kept[0] if kept else 0, end) if index not in verbs)

    def read(self, text: str, requirement: Requirement | None = None) -> Meaning:
        """With the requirement whose text this is, its claims say what is done, since verbs alone can mislead."""
        words, terms = split(text), self.terms(text)
        verbs = _found(terms, self._actions)
        opening = terms[: verbs[0][0].start] if verbs else ()
        subject, actors = next(iter(_found(opening, self._actors)), (range(0), ()))
        if not actors and self._set(*meanings("passive")).intersection(opening[subject.stop :][:2]):
            subject = range(0)  # “A user can be added” is about the record.
        things = [(span, thing) for span, thing in _found(_singulars(text), self._things) if span.start not in subject]
        thing = things[0][1] if things else ""
        spans = [subject, *(span for span, _ in verbs), *(span for span, other in things if other == thing)]
        used = {index for span in spans for index in span}
        rest = {term: words[i] for i, term in enumerate(terms) if i not in used and term not in self._idle}
        # “Add a task to a project” reads as a grant, until one knows that a task is no person.
        members = [claim.slots.get("member", "") for claim in (requirement.claims if requirement else [])]
        misread = any(self.things(one) and not _found(self.terms(one), self._actors) for one in members)
        needs = _claimed(None if misread else requirement) or self._said(text, bool(actors)) or [("view", "done")]
        return Meaning(actors, thing, tuple(dict.fromkeys(needs)), rest)

    def _said(self, text: str, of_actor: bool) -> list[Need]:
        needs: list[Need] = []
        for clause in re.split(r";|\bbut\b", text):
            terms, actions = set(self.terms(clause)), self.actions(clause)
            negated = bool(terms & self._set(*meanings("negations")))
            if negated and (of_actor or actions == ["view"]):
                needs.extend((action, "denied") for action in actions[-1:])
            elif negated or terms & self._set(*meanings("rejections")):
                needs.append((next((action for action in actions if action != "view"), "create"), "objected"))
            else:
                needs.extend((action, "done") for action in actions)
        return needs


def _claimed(requirement: Requirement | None) -> list[Need]:
    needs: list[Need] = []
    for claim in requirement.claims if requirement and not requirement.leftover else []:
        denied = claim.mood == "cannot" or claim.kind in meanings("denied_claims")
        outcome = "objected" if claim.kind in meanings("objected_claims") else "denied" if denied else "done"
        needs.extend((action, outcome) for action, kinds in meanings("claims").items() if claim.kind in kinds)
    return needs


def _singulars(text: str) -> Terms:
    """Things are known by their nouns and not by stems: “ordering” is no order, and “boxing” no box."""
    return tuple(map(_singular, split(text)))


_singular = cache(inflection.singularize)


def _heads() -> set[str]:
    return {stem(word) for word in lexicon("page_words")}


def _found(terms: Terms, phrases: Mapping[Terms, Any]) -> list[tuple[range, Any]]:
    """The phrases in a text from left to right, the longest at each place."""
    found, start = [], 0
    while start < len(terms):
        end = next((end for end in range(min(start + 4, len(terms)), start, -1) if terms[start:end] in phrases), 0)
        if end:
            found.append((range(start, end), phrases[terms[start:end]]))
        start = end or start + 1
    return found
