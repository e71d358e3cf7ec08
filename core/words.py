"""Comparing English words, and turning them into names."""

import keyword
import re
import threading
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import inflection
import snowballstemmer
import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # Ten times as fast, where PyYAML was built with it.
_STEMMER = snowballstemmer.stemmer("english")
_STEMMING = threading.Lock()  # A stemmer keeps state, and stages run side by side.


@cache
def data_file(beside: str, name: str) -> Any:
    """A YAML file that ships next to the module whose `__file__` is given."""
    return yaml.load(Path(beside).with_name(name).read_text(encoding="utf-8"), _LOADER)


def lexicon(group: str) -> Any:
    return data_file(__file__, "lexicon.yaml")[group]


def split(text: str) -> list[str]:
    """Lower-case words, from prose or from names such as `newItem` and `new-item`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


@cache
def stem(word: str) -> str:
    with _STEMMING:
        root = _STEMMER.stemWord(inflection.singularize(word) if word.endswith(("iases", "tuses")) else word)
    return re.sub(r"(?<=he|ha)lv$", "lf", root)  # "Shelves" is both the plural of "shelf" and a form of "shelve".


def stems(text: str) -> tuple[str, ...]:
    """The words that carry meaning, without their endings."""
    return tuple(stem(word) for word in split(text) if word not in lexicon("articles"))


def has_phrase(text: str, phrases: list[str]) -> bool:
    padded = f" {' '.join(split(text))} "
    return any(f" {' '.join(split(phrase))} " in padded for phrase in phrases)


def phrases_in(text: str, phrases: Iterable[str]) -> list[str]:
    """Those that the text holds, whatever their words' endings."""
    padded = f" {' '.join(stems(text))} "
    return [phrase for phrase in phrases if f" {' '.join(stems(phrase))} " in padded]


@lru_cache(maxsize=2**15)  # Exploration asks it of the same menu on every page.
def mentions(text: str, group: str) -> bool:
    """Whether the text holds a word or phrase from a group of the lexicon."""
    padded = f" {' '.join(split(text))} "
    return any(f" {phrase} " in padded for phrase in lexicon(group))


def identifier(text: str, fallback: str = "item") -> str:
    """A name that is safe in Python and as a file's name, whatever the text."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[a-z0-9]+", plain.lower()))[:60].strip("_") or fallback
    return f"{fallback}_{name}" if name[0].isdigit() or keyword.iskeyword(name) else name


def unique(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Takes it."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    taken.add(candidate)
    return candidate


def article(noun: str) -> str:
    return f"{'an' if re.match(r'(?!u[sn][ei]|url)[aeiou]', noun.lower()) else 'a'} {noun}"


def some_of(names: Sequence[str], shown: int = 3) -> str:
    """Such as “A, B, C and 4 more”."""
    if len(names) > shown + 1:
        return f"{', '.join(names[:shown])} and {len(names) - shown} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else inflection.pluralize(noun)}"
