"""What a requirement commits to, in a form that can be set against another's. Only equal topics are compared."""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from .passage import Passage
from .prose import among, gist, tokens_of

Words = frozenset[str]
UNSAID: Words = frozenset()
"""The actor of "a bill cannot be deleted", whom the denial binds whoever it is."""
EVERYBODY: Words = frozenset(("everybody",))
ALWAYS = "always"
"""The scene of "never", which leaves no room for an exception."""


@dataclass(frozen=True)
class Commitment:
    passage: Passage
    words: str
    topic: Hashable


@dataclass(frozen=True)
class Stance(Commitment):
    """That something is so, or is not."""

    holds: bool
    scene: Hashable = ()
    actor: Words = UNSAID
    only: bool = False
    narrowed_by: Words = frozenset()
    """What is denied of invoices is denied of paid invoices."""


@dataclass(frozen=True)
class Limit(Commitment):
    """That a measure keeps within a range; or, if `offered`, that it may go that far."""

    low: float = -math.inf
    high: float = math.inf
    offered: bool = False


@dataclass(frozen=True)
class Choice(Commitment):
    """That something which has one value has this one."""

    value: Words


def bag(*texts: str) -> Words:
    return frozenset(gist(tokens_of(" ".join(texts)))) - {"of"}


def actors(text: str) -> Iterator[Words]:
    for one in re.split(r",? (?:and|or|nor) |, ", text.lower().removeprefix("only ")):
        first, *rest = one.split() or [""]
        general = len(rest) == 1 and rest[0].removesuffix("s") in among("anybody")
        if first in among("everybody") or (general and first in ("any", "every", "all")):
            yield EVERYBODY
        elif first in ("nobody", "someone", "somebody") or (general and first == "no"):
            yield UNSAID
        else:
            yield bag(one.removeprefix("no "))
