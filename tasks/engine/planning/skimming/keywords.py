"""Looking words up in keywords.yaml."""

from functools import cache

from .....core.words import data_file, stem


@cache
def _keywords() -> dict[tuple[str, ...], list[str]]:
    index: dict[tuple[str, ...], list[str]] = {}
    for symbol, phrases in data_file(__file__, "keywords.yaml").items():
        for phrase in phrases:
            symbols = index.setdefault(tuple(map(stem, str(phrase).lower().split())), [])
            symbols += [symbol] * (symbol not in symbols)
    return index


def symbols_of(phrase: list[str]) -> list[str]:
    """An idle word takes no ending but a plural's: "using" says nothing, and "used" does."""
    idle, written = data_file(__file__, "keywords.yaml")["idle"], " ".join(phrase)
    symbols = _keywords().get(tuple(map(stem, phrase)), [])
    return [one for one in symbols if one != "idle" or written in idle or written.removesuffix("s") in idle]
