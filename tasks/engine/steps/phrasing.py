"""One browser step, read into who does what. The ways to say it are data, in phrasings.yaml."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

from ....core.scenarios import Argument
from ....core.words import data_file

MAX_LENGTH = 10_000
_MAX_WORDS = 30
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"|“([^”]*)”|(?<!\w)[\'‘](.*?)[\'’](?!\w)|(?<!\S)((?:/|https?://)\S*)')
_QUOTED_KEY = re.compile(r'\b(press(?:es)?) "(Enter|Return|Escape|Esc|Tab)"(?! button)', re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|never|no longer|no|unable to)\b")
_PLAIN = (
    (r"\(\w[\w ]*\)|[,:]|\.$", " "),
    (r"\bcannot\b|\bcan't\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"(?<=\w)'m\b|\b(?:am|is|are|was|were|(?:has|have) been)\b", " be"),
    (r"\b(?:has|had)\b", "have"),
    (r"\b(?:be able to|may)\b", "can"),
    (r"\b(?:the|an?|should|shall|must|will|does|do|still|also|then|now|any ?more|already)\b", " "),
)
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1, "once": 1, "twice": 2}
_WHO = r"(?:(?P<who>[\w\"'-]+(?: [\w\"'-]+){0,2}?) )??"
_SUBJECT = _WHO + r"(?P<can>can )?(?:have )?(?P<tries>(?:tr(?:y|ies|ied)|attempts?) to )?"


@dataclass
class Phrase:
    do: str
    kind: str
    is_check: bool
    who: str = ""
    """The subject as written, if there is one."""
    args: dict[str, Argument] = field(default_factory=dict)
    negated: bool = False
    tries: bool = False
    can: bool = False


def _language() -> dict[str, Any]:
    return data_file(__file__, "phrasings.yaml")


def examples() -> dict[str, list[str]]:
    """One step of each sort, under `actions` and `checks`."""
    return {group: [entry["example"] for entry in _language()[group]] for group in ("actions", "checks")}


def nearest(text: str) -> list[str]:
    return difflib.get_close_matches(text, [one for group in examples().values() for one in group], n=2, cutoff=0.4)


def sounds_like(text: str) -> str:
    """`error`, `message`, `view` for a question, or nothing."""
    return next((kind for kind, words in _language()["sounds"].items() if re.search(words, text, re.IGNORECASE)), "")


def read_step(text: str, *, checking: bool = False) -> Phrase | None:
    """`checking` settles what could be either: "I am on the home page" goes there, unless it stands after a Then."""
    if len(text) > MAX_LENGTH:
        return None
    plain, quotes = _plain(text)
    plain, negations = _NEGATION.subn("", plain)
    if negations > 1 or len(plain.split()) > _MAX_WORDS:
        return None
    found = [
        phrase
        for group in (("checks", "actions") if checking else ("actions", "checks"))
        for rest, scope in _scopes(" ".join(plain.split()))
        for phrase in _phrases(group, rest, scope, quotes, negated=bool(negations))
    ]
    # A subject can swallow any words, so the reading that needs the fewest of them is the one that was meant.
    return min(found, key=lambda phrase: len(phrase.who.split()), default=None)


def _plain(text: str) -> tuple[str, list[str]]:
    """Quoted text is set aside first, so that nothing in it is taken for a word of the step."""
    quotes: list[str] = []

    def aside(found: re.Match[str]) -> str:
        quotes.append(re.sub(r'\\([\\"])', r"\1", next(part for part in found.groups() if part is not None)))
        return f'"{len(quotes) - 1}"'

    plain = _QUOTED.sub(aside, _QUOTED_KEY.sub(r"\1 \2", text.strip())).lower().replace("’", "'")
    for pattern, replacement in _PLAIN:
        plain = re.sub(pattern, replacement, plain)
    return plain, quotes


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    kinds = sorted((word for words in _language()["scope"]["kinds"].values() for word in words), key=len, reverse=True)
    parts = _language()["parts"] | {"kinds": "|".join(kinds)}
    while "$" in pattern:
        pattern = re.sub(r"\$([a-z]+)", lambda found: parts[found[1]], pattern)
    pattern = re.sub(r"(?<!\?P)<(\w+)>", r'(?P<\1>"\\d+")', pattern).replace("~", "(?:e?s|e?d)?")
    numbers = count()  # A name may stand in several alternatives, which `re` does not allow.
    return re.compile(re.sub(r"\?P<(\w+)>", lambda found: f"?P<{found[1]}__{next(numbers)}>", pattern))


def _groups(found: re.Match[str]) -> dict[str, str]:
    return {name.partition("__")[0]: words for name, words in found.groupdict().items() if words is not None}


def _scopes(plain: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The step as it is, and then without each stretch that could say where on the page it happens."""
    yield plain, {}
    for pattern in _language()["scope"]["say"]:
        for found in _compiled(f"(?<!\\S)(?:{pattern})(?!\\S)").finditer(plain):
            rest = f"{plain[: found.start()]} {plain[found.end() :]}"
            yield " ".join(rest.split()), {"within": "row" if "next to" in pattern else "section"} | _groups(found)


def _phrases(group: str, plain: str, scope: dict[str, str], quotes: list[str], *, negated: bool) -> Iterator[Phrase]:
    for entry in _language()[group]:
        for pattern in entry["say"]:
            if not (found := _compiled(f"{_SUBJECT}(?:{pattern})").fullmatch(plain)):
                continue
            words = _groups(found)
            if scope and "within" in words:
                continue
            args = entry.get("with", {}) | {name: _value(name, said, quotes) for name, said in (scope | words).items()}
            turned, who = args.pop("negated", False), str(args.pop("who", ""))
            tries, can = bool(args.pop("tries", "")), bool(args.pop("can", ""))
            # "Does not click" asks for nothing. "Cannot open" and "is not signed in" do.
            if group == "checks" or not negated or (entry["do"] == "go" and can) or (entry["do"] == "be" and not args):
                yield Phrase(entry["do"], entry["kind"], group == "checks", who, args, negated != turned, tries, can)


def _value(name: str, said: str, quotes: list[str]) -> Argument:
    if name in ("count", "nth"):
        return _NUMBERS.index(said) if said in _NUMBERS else _ORDINALS.get(said) or int(said.rstrip("stndrh"))
    if name == "within":
        return next(kind for kind, words in _language()["scope"]["kinds"].items() if said in words)
    if name == "role":
        return said.replace(" ", "").replace("radiobutton", "radio")
    return re.sub(r'"(\d+)"', lambda found: quotes[int(found[1])], said)
