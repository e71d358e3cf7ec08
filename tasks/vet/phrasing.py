"""How a step is put. A word counts by its place in the sentence, and never inside quotes or in a name of the domain."""

import re
from collections.abc import Collection

from ...core.words import split, stem
from .features import PLACEHOLDER
from .sources import rubric

_QUOTED = re.compile(r"\"[^\"]*\"|“[^“”]*”|‘[^‘’]*’|`[^`]*`|(?<!\w)'[^']*'(?!\w)")
_SELECTOR = re.compile(
    r"(?:^|(?<=[\s\"“'`]))(?:(?:css|xpath)=\S+|\(?\.?//[\w*]+[\[/]\S*|\w*\[[\w-]+[*^$~]?=[^\]]+\]"
    r"|(?:div|span|a|button|input|form|table|tr|td|ul|li)(?:[.#]|:nth-| > )[a-z][\w-]+|[.#][a-z]+[-_][\w-]+)"
)
_BARE_SELECTOR = re.compile(r"(?:click|press|element|selector)\w* (?:on )?[\"“'`]?([.#][a-z][\w-]+)", re.IGNORECASE)
_ADDRESS = re.compile(
    r"\b(?:opens?|visits?|go(?:es)? to|navigates? to|redirected to|(?:am|is|are) (?:on|at)) (?:the \w+ )?[\"“'`]?(?:https?://|/)"
)
_NAME = "¶"
"""Stands for a quoted value, a placeholder or a name."""


def _words(text: str, names: Collection[str]) -> list[str]:
    """In lower case. Commas are words too, since they part clauses."""
    masked = PLACEHOLDER.sub(f" {_NAME} ", _QUOTED.sub(f" {_NAME} ", text))
    plain = " ".join(["", *re.findall(rf"[^\W_]+|[,;{_NAME}]", masked.lower()), ""])
    for name in sorted(names, key=len, reverse=True):
        plain = plain.replace(f" {name} ", f" {_NAME} ")
    return re.findall(r"\S+", plain)


def vague(text: str, names: Collection[str], *, is_outcome: bool) -> str:
    """The words that leave a tester guessing, or nothing."""
    plain = " ".join(_words(text, names))
    if is_outcome and re.match(rubric("empty_outcome"), plain):
        return plain
    measured = re.search(r"\d", plain) or PLACEHOLDER.search(text)
    phrases = rubric("vague") + ([] if measured else rubric("unmeasured"))
    return next((phrase for phrase in phrases if f" {phrase} " in f" {plain} "), "")


def selector(text: str) -> str:
    if found := _BARE_SELECTOR.search(text):
        return found[1]
    return found[0].rstrip("\"”'`") if (found := _SELECTOR.search(text)) else ""


def mechanics(text: str, names: Collection[str]) -> str:
    """The words that say how the page is worked, and not what is done; or nothing."""
    words = _words(text, names)
    verbs = {stem(verb) for verb in rubric("ui_verbs")}
    for before, word in zip(["", *words], words, strict=False):
        if stem(word) in verbs and not _opens_noun_phrase(before):
            return word
    ends = {",", ";", "and", "or", _NAME, *rubric("prepositions"), *rubric("auxiliaries"), *rubric("relatives")}
    for found in re.finditer(rf"\b({'|'.join(rubric('ui_nouns'))})(?:e?s)?(?= (\S+)|$)", " ".join(words)):
        if not found[2] or found[2] in ends or (_is_verb(found[2]) and found[2].endswith("s")):
            return found[1]
    return "an address" if _ADDRESS.search(text) else ""


def clauses(text: str, names: Collection[str]) -> int:
    """How many things the step does or states. A list of nouns is one thing, however many "and"s it has."""
    parts = re.split(r" (?:(?:[,;]|and|but|then) )+", " ".join(_words(text, names)))
    return 1 + sum(_has_predicate(part.split()) for part in parts[1:])


def names_somebody(text: str, people: Collection[str]) -> str:
    plain = f" {' '.join(map(stem, split(text)))} "
    return next((one for one in people if one and f" {' '.join(map(stem, split(one)))} " in plain), "")


def _has_predicate(words: list[str]) -> bool:
    for index, word in enumerate(words):
        if word in rubric("relatives") or word in rubric("prepositions"):
            return False
        if word in rubric("auxiliaries"):
            return True
        # Alone, or right after an article, "orders" is a noun.
        if _is_verb(word) and len(words) > 1 and not _opens_noun_phrase(words[index - 1] if index else ""):
            return index == 0 or word.endswith("s") or words[index - 1] in ("i", "we", "they")
    return False


def _is_verb(word: str) -> bool:
    return not word.endswith("ing") and any(
        word in (verb, f"{verb}es") or stem(word) == stem(verb) for verb in rubric("verbs")
    )


def _opens_noun_phrase(word: str) -> bool:
    return word in rubric("determiners") or word.isdigit()
