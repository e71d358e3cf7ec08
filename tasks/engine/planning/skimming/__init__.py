"""A second way to read, for a sentence that the grammar cannot place: by its words, with little regard to their order.

Every word must be one of the application's names or a keyword, and together they must fit one shape of shapes.yaml.
That gives a plain sentence, which is then read and planned like any other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import Any

from .....core.words import data_file
from ..vocabulary import Vocabulary
from .tagging import Token, taggings

_MAX_TAGGINGS = 24
_MAX_CHOICES = 512
_SYMBOL = re.compile(r"\b[a-z_]+\b")
_GAP = re.compile(r"{([^}]+)}")


@dataclass(frozen=True)
class _Shape:
    symbols: frozenset[str]
    whole: re.Pattern[str]
    needs: tuple[re.Pattern[str], ...]
    never: tuple[re.Pattern[str], ...]
    says: str
    each: str

    def fits(self, symbols: tuple[str, ...]) -> bool:
        said = "".join(f"{symbol} " for symbol in symbols if symbol != "idle")
        for pattern, symbol in _file()["joined"].items():
            said = _compiled(pattern).sub(f"{symbol} ", said) if symbol in self.symbols else said
        telling = "".join(f"{symbol} " for symbol in said.split() if symbol not in _file()["helping"])
        return bool(
            self.whole.fullmatch(telling)
            and all(one.search(said) for one in self.needs)
            and not any(one.search(said) for one in self.never)
        )


def restatements(text: str, words: Vocabulary) -> Iterator[str]:
    """The plain sentences that this one may come to, the likeliest first."""
    found: set[str] = set()
    for tokens in islice(taggings(text, words), _MAX_TAGGINGS):
        for shape in _shapes():
            choices = [[symbol for symbol in token.symbols if symbol in shape.symbols] for token in tokens]
            for symbols in filter(shape.fits, islice(product(*choices), _MAX_CHOICES)):
                if (sentence := _sentence(shape, tokens, symbols, words)) and sentence not in found:
                    found.add(sentence)
                    yield sentence


def _sentence(shape: _Shape, tokens: list[Token], symbols: tuple[str, ...], words: Vocabulary) -> str:
    """Nothing, if a name of the author's would be left out of it."""
    named: dict[str, list[str]] = {}
    for token, symbol in zip(tokens, symbols, strict=True):
        name = token.symbols[symbol]
        named[symbol] = list(dict.fromkeys([*named.get(symbol, []), name]))
    unused = {(symbol, name) for symbol in named for name in named[symbol] if name}
    having = [e.name for e in words.app.entities for name in named.get("field", ())[:1] if words.find_field(e, name)]
    named = ({"ent": having} if len(having) == 1 else {}) | named
    parts = [named | {shape.each: [one]} for one in named[shape.each]] if shape.each in named else [named]
    sentence = "; ".join(_filled(shape.says, part, unused) for part in parts)
    sentence = re.sub(" (?= |[,;]|$)", "", sentence)
    return "" if unused or "{" in sentence else f"{sentence[0].upper()}{sentence[1:]}."


def _filled(template: str, named: dict[str, list[str]], unused: set[tuple[str, str]]) -> str:
    def options(gap: re.Match[str]) -> list[str]:
        return [one for one in gap[1].split("|") if one.strip("?+") in named or one.startswith("=")]

    def fill(gap: re.Match[str]) -> str:
        if not options(gap):
            return gap[0]
        if (option := options(gap)[0]).startswith("="):
            return option[1:]
        names = named[symbol := option.strip("?+")][: None if option.endswith("+") else 1]
        unused.difference_update((symbol, name) for name in names)
        return "" if option.startswith("?") else " and ".join(names)

    kept = re.sub(r"\[([^]]*)]", lambda part: part[1] * all(map(options, _GAP.finditer(part[1]))), template)
    return re.sub(r"\ba (?=[aeio]\w\w)", "an ", _GAP.sub(fill, kept))


def _file() -> Any:
    return data_file(__file__, "shapes.yaml")


def _expanded(pattern: str) -> str:
    parts = _file()["parts"]
    return re.sub(r"\b[A-Z_]+\b", lambda name: f"({_expanded(parts[name[0]])})", pattern)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_SYMBOL.sub(lambda symbol: rf"(?:\b{symbol[0]}\s)", _expanded(pattern)).replace(" ", ""))


@cache
def _shapes() -> list[_Shape]:
    shapes = []
    for entry in _file()["shapes"]:
        symbols = {*_SYMBOL.findall(_expanded(entry["all"])), *_file()["helping"], "idle"}
        symbols |= {
            one
            for pattern, joined in _file()["joined"].items()
            if joined in symbols
            for one in _SYMBOL.findall(pattern)
        }
        needs, never = entry.get("needs", "").split(" & "), (*filter(None, [entry.get("never")]), *_file()["never"])
        says = re.sub("[A-Z]{4,}", lambda name: _file()["phrases"][name[0]], entry["says"])
        patterns = _compiled(entry["all"]), tuple(map(_compiled, needs)), tuple(map(_compiled, never))
        shapes.append(_Shape(frozenset(symbols), *patterns, says, entry.get("each", "")))
    return shapes
