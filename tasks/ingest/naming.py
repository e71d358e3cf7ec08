"""From names in code, in contracts and in sentences to the thing that they are about."""

from functools import cache
from typing import Any

import inflection

from ...core.words import data_file, split


def cues(group: str) -> Any:
    return data_file(__file__, "cues.yaml")[group]


def words_of(name: str) -> str:
    return " ".join(split(inflection.underscore(name)))


@cache
def singular(words: str) -> str:
    return inflection.singularize(words.lower())


def entity_of(name: str, *, is_stored: bool = False) -> str:
    """`CreateBlogPostDto` is about a blog post. A stored `PullRequest` is about no pull."""
    idle, words = cues("storing") + cues("handling") * (not is_stored), words_of(name).split()
    while words[1:] and words[-1] in idle:
        words.pop()
    while words[1:] and words[0] in idle:
        words.pop(0)
    return singular(" ".join(words))


def entity_at(path: str) -> str:
    """What an address is about: the last of its parts that names a thing."""
    named = [words for part in path.split("/") if "{" not in part and (words := words_of(part))]
    return singular(next((words for words in reversed(named) if words not in cues("handling")), ""))
