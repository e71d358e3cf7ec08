"""The pattern language of the grammar's files, which grammar.yaml describes."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count

from ...core.words import data_file
from .english import english, function_words, spelling

Slots = dict[str, str]
_MAIN_VERB = re.compile(r"(?:(not|must|can) )?~([\w|]+)(?:=(\w+))?")
_SERIAL = count()  # One slot may stand several times in a pattern, and a group's name may not.


@lru_cache(maxsize=4096)
def _tagged(text: str) -> str:
    """The text with its function words, and no others, in capitals. That is all the part of speech that a pattern
    needs to know, and it leaves each word in its place.
    """

    def tag(found: re.Match[str]) -> str:
        word = found[0]
        return word.upper() if word.lower() in function_words() else word.lower() if word.isupper() else word

    return re.sub(r"(?<![\w'-])[A-Za-z]+(?![\w'-])", tag, text)


class Pattern:
    """Compiled on first use: a file of requirements needs few of them."""

    def __init__(self, source: str) -> None:
        self.source = source
        main = _MAIN_VERB.search(source)
        self.marker = (main[1] or "") if main else ""
        """`not`, `must` or `can`, if the clause needs one."""
        self.verbs = main[2].split("|") if main else [""]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(_expanded(self.source), re.IGNORECASE)

    def match(self, text: str) -> Slots | None:
        found = self.regex.fullmatch(_tagged(text))
        return _slots(found, text) if found else None

    def prefixes(self, text: str, start: int) -> Iterator[tuple[Slots, int]]:
        """The matches that begin at `start` and end with a word, longest first."""
        tagged = _tagged(text)
        if self.regex.match(tagged, start):
            for end in range(len(text), start, -1):
                if (end == len(text) or text[end] in " ,") and (found := self.regex.fullmatch(tagged, start, end)):
                    yield _slots(found, text), end

    def replaced(self, text: str, replacement: str) -> str:
        """Words in quotation marks are the application's, and are not reworded."""
        quotes = [found.span() for found in re.finditer(r'"[^"]*"', text)]
        for found in reversed(list(self.regex.finditer(_tagged(text)))):
            if re.search(r"[\w ]", found[0]) and any(a < found.start() and found.end() < b for a, b in quotes):
                continue
            text = text[: found.start()] + filled(replacement, _slots(found, text)) + text[found.end() :]
        return text

    def occurs(self, text: str) -> bool:
        return bool(self.regex.search(_tagged(text)))


def filled(replacement: str, slots: Slots) -> str:
    return re.sub(r"{(\w+)\|?(.*?)}", lambda gap: slots.get(gap[1], gap[2]), replacement)


def _slots(found: re.Match[str], text: str) -> Slots:
    slots: Slots = {}
    for group in (group for group, words in found.groupdict().items() if words):
        name, words = group.rpartition("_")[0], text[found.start(group) : found.end(group)]
        slots[name] = f"{slots[name]}, {words}" if name in slots else words
    return slots


def _expanded(pattern: str) -> str:
    terms = data_file(__file__, "terms.yaml")

    def main_verb(found: re.Match[str]) -> str:
        lemma = f"(?P<{found[3]}_{next(_SERIAL)}>[^)]*)" if found[3] else "[^)]*"
        return rf"\x7e(?:{found[2]})\({lemma}\)"

    def any_form(found: re.Match[str]) -> str:
        lemmas = dict.fromkeys(lemma for group in found[1].split("+") for lemma in english("verbs")[group])
        return "(?:" + "|".join(map(spelling, sorted(lemmas, key=len, reverse=True))) + r")\b"

    def term(found: re.Match[str]) -> str:
        name, kind = found[1], found[2]
        if not kind and name in terms:
            return f"(?:{_expanded(terms[name])})"
        return f"(?P<{name}_{next(_SERIAL)}>{_expanded(terms[kind or 'noun'])})"

    pattern = re.sub(r"@([\w+]+)", any_form, _MAIN_VERB.sub(main_verb, pattern))
    return re.sub(r"(?<!\?P)<(\w+)(?::(\w+))?>", term, pattern)
