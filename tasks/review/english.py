"""The verbs and auxiliaries of english.yaml, looked up at a place in a clause."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from ...core.words import data_file

Form = Literal["plain", "past", "either", "gerund", "adjective", "noun"]
"""`either` is a verb such as "set", whose past looks like its plain form."""
_MAX_WORDS_BEFORE_PARTICLE = 4


@dataclass(frozen=True)
class Verb:
    group: str
    lemma: str
    form: Form
    after: tuple[str, ...] = ()
    """The rest of a verb of several words."""


def english(section: str) -> Any:
    return data_file(__file__, "english.yaml")[section]


def inflections(head: str) -> dict[str, Form]:
    """Every spelling that a rule could give. Those that are no words do no harm, since nobody writes them."""
    forms: dict[str, Form] = {}
    if head != "be":
        for base in (head.removesuffix("e"), head, head + head[-1], re.sub("y$", "i", head)):
            forms |= {base + "ed": "past", base + "ing": "gerund"}
        forms[re.sub("(?<=[^aeiou])y$", "ie", head) + ("es" if head.endswith(("sh", "ch", "s", "x")) else "s")] = (
            "plain"
        )
    for word in english("irregular").get(head, ()):
        forms[word] = "plain" if head == "be" or word.endswith("s") else "past"
    forms[head] = "either" if head in english("own_participle") else "plain"
    return forms


def spelling(lemma: str) -> str:
    """A regular expression for any form of a verb."""
    head, space, rest = lemma.partition(" ")
    if head.endswith("e"):
        regular = head[:-1] + "(?:e[sd]?|e?ing)"
    else:
        regular = f"{head}(?:e?s|{head[-1]}?(?:ed|ing))?" + f"|{head[:-1]}ie[sd]" * head.endswith("y")
    return f"(?:{'|'.join([regular, *english('irregular').get(head, ())])}){space}{rest}"


@cache
def _verbs() -> dict[str, list[Verb]]:
    index: dict[str, list[Verb]] = defaultdict(list)
    for group, lemmas in english("verbs").items():
        for lemma in lemmas:
            head, *after = lemma.split()
            for word, form in inflections(head).items():
                index[word].append(Verb(group, lemma, form, tuple(after)))
    derived: dict[str, Form] = {"passives": "adjective", "acts": "noun"}
    for section, form in derived.items():
        for group, phrases in english(section).items():
            for head, *after in map(str.split, phrases):
                index[head].append(Verb(group, english("verbs")[group][0], form, tuple(after)))
    return {word: sorted(verbs, key=lambda verb: -len(verb.after)) for word, verbs in index.items()}


@cache
def _auxiliaries() -> dict[str, list[tuple[str, tuple[str, ...]]]]:
    index: dict[str, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
    for role, phrases in english("auxiliaries").items():
        for phrase in map(str.split, phrases):
            index[phrase[0]].append((role, tuple(phrase)))
    return dict(index)


@cache
def function_words() -> frozenset[str]:
    return frozenset(word.lower() for word in english("function_words"))


def is_verbal(word: str) -> bool:
    return word in _verbs() or word in _auxiliaries()


def auxiliaries_at(words: Sequence[str], at: int) -> Iterator[tuple[str, int]]:
    """The role of each auxiliary that starts here, and where it ends. `words` are in lower case."""
    for role, phrase in _auxiliaries().get(words[at], ()) if at < len(words) else ():
        if tuple(words[at : at + len(phrase)]) == phrase:
            yield role, at + len(phrase)


def verbs_at(words: Sequence[str], at: int) -> Iterator[tuple[Verb, list[int]]]:
    """Each verb that starts here, with the places of the words after it that are not its own."""
    rest = list(range(at + 1, len(words)))
    for verb in _verbs().get(words[at], ()):
        if tuple(words[at + 1 : at + 1 + len(verb.after)]) == verb.after:
            yield verb, rest[len(verb.after) :]
        elif len(verb.after) == 1 and verb.after[0] in english("particles"):
            for place in rest[: _MAX_WORDS_BEFORE_PARTICLE + 1]:
                if words[place] == verb.after[0]:
                    yield verb, [other for other in rest if other != place]


def guessed_verb(word: str) -> Verb | None:
    """A word that stands where only a verb can."""
    if word in function_words() or word in _auxiliaries() or not re.fullmatch("[a-z][a-z-]+(?<!ly)", word):
        return None
    is_past = word.endswith("ed") or word in english("other_participles")
    return Verb("other", word, "past" if is_past else "gerund" if word.endswith("ing") else "plain")
