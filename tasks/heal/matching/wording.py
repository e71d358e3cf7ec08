"""Whether two labels say the same thing, and whether they say different things."""

import re
from functools import cache, lru_cache
from typing import Any

from ....core.words import data_file, split, stem

Term = frozenset[str]
"""A word or phrase, as the set of things that it can mean."""


def listed(group: str) -> Any:
    return data_file(__file__, "wording.yaml")[group]


@cache
def _meanings() -> dict[tuple[str, ...], Term]:
    groups = {f"!{action}": phrases for action, phrases in listed("actions").items()}
    groups |= {stem(phrases[0]): phrases for phrases in listed("synonyms")}
    meanings: dict[tuple[str, ...], Term] = {}
    for meaning, phrases in groups.items():
        for phrase in phrases:
            words = tuple(phrase.split())
            meanings[words] = meanings.get(words, frozenset()) | {meaning}
    return meanings


@lru_cache(maxsize=20_000)
def _terms(text: str) -> tuple[Term, ...]:
    words, terms = split(text), []
    if len(words) > 1 and words[0] in listed("openers"):
        del words[0]
    while words:
        length = 2 if tuple(words[:2]) in _meanings() else 1
        phrase, words = tuple(words[:length]), words[length:]
        if phrase[0] not in listed("fillers"):
            terms.append(_meanings().get(phrase) or frozenset({stem(phrase[0])}))
    return tuple(terms)


def _beyond(text: str, other: str) -> list[Term]:
    """What the first says and the second does not."""
    said = frozenset().union(*_terms(other))
    return [term for term in _terms(text) if not term & said]


def _is_action(term: Term) -> bool:
    return any(meaning.startswith("!") for meaning in term)


@lru_cache(maxsize=20_000)
def letters(text: str) -> str:
    """Without case, spacing and punctuation, unless it has nothing else."""
    return re.sub(r"[\W_]+", "", text.casefold()) or text.strip()


@lru_cache(maxsize=20_000)
def without_markup(handle: str) -> str:
    """The words of an id or a class that tell it from others: `btn-save` gives “save”."""
    return " ".join(word for word in split(handle) if word not in listed("markup"))


@lru_cache(maxsize=20_000)
def agreement(old: str, new: str) -> float:
    """1 for the same words, and less for synonyms or for words added or dropped. 0 if a word gave way to another."""
    if not (letters(old) and letters(new)):
        return 0
    if letters(old) == letters(new):
        return 1
    dropped, added = _beyond(old, new), _beyond(new, old)
    kept = len(_terms(old)) - len(dropped)
    if not kept or (dropped and added) or contrary(old, new):
        return 0
    return round(0.9 * 2 * kept / (2 * kept + len(dropped) + len(added)), 3)


def contrary(old: str, new: str) -> bool:
    """Whether the new label asks for something else, however much else the two elements share."""
    if not (letters(old) and letters(new)) or letters(old) == letters(new):
        return False
    dropped, added = _beyond(old, new), _beyond(new, old)
    differing = frozenset().union(*dropped, *added)
    if differing & {stem(word) for word in listed("qualifiers")}:
        return True
    if any(prefix + word in differing for word in differing for prefix in listed("negations")):
        return True
    if all(any(word.isdigit() for term in terms for word in term) for terms in (dropped, added)):
        return len(_terms(old)) - len(dropped) <= 1
    both_act = all(any(map(_is_action, _terms(text))) for text in (old, new))
    shares_words = len(dropped) < len(_terms(old))
    return (both_act or shares_words) and any(map(_is_action, [*dropped, *added]))
