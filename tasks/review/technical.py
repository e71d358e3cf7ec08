"""Reading a sentence about a command or an API, clause by clause from the left. What no pattern takes is left over."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...core.requirements import Claim, Mood
from ...core.words import data_file
from .claims import MAX_CHARACTERS, MAX_WORDS

_METHOD = r"(?:GET|HEAD|POST|PUT|PATCH|DELETE) /"
_LITERAL = re.compile(
    rf"`(?P<code>[^`]+)`|\"(?P<plain>[^\"]+)\"|“(?P<curly>[^”]+)”|\b(?P<bare>{_METHOD}\S*?)(?=[,;:.]?(?: |$))"
)
_TOKENS = {"Q": r"⟦\d+⟧", "R": r"⟪\d+⟫"}
_TOKEN = re.compile(r"[⟦⟪](\d+)[⟧⟫]")


@dataclass(frozen=True)
class _Form:
    kind: str
    mood: Mood
    pattern: re.Pattern[str]
    follows: str = ""
    """The kinds of claim, one of which must come just before."""
    tight: bool = False
    """Whether it may follow the clause before with no joint."""


def _data(key: str) -> Any:
    return data_file(__file__, "technical.yaml")[key]


@cache
def _forms() -> list[_Form]:
    terms = _data("terms") | _TOKENS

    def expanded(pattern: str) -> str:
        return re.sub(r"\{([A-Z]\w*)\}", lambda name: expanded(terms[name[1]]), pattern)

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(rf"(?:{expanded(pattern)})(?=$|[ ,;:.])", re.IGNORECASE)

    return [_Form(**one | {"pattern": compiled(one["pattern"])}) for one in _data("clauses")]


def read_technical(text: str) -> tuple[list[Claim], list[str]]:
    """No claims, unless it starts as a sentence about a command or an API does."""
    is_long = len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS
    if is_long or _TOKEN.search(text) or not re.search(rf"[`\"“]|{_METHOD}|\bAPI\b", text):
        return [], [text]
    sentence = _Sentence(" ".join(text.split()))
    claims, end = sentence.best(0, None, [])
    # Nothing is known to be meant by a sentence that ends before it has said what must hold.
    checked = max(
        (number for number, (claim, _) in enumerate(claims, 1) if claim.mood not in ("given", "when")), default=0
    )
    has_act = any(claim.kind in ("command_run", "api_request", "api_access") for claim, _ in claims)
    is_plain = "⟪" in sentence.masked or text.count("`") > 1
    if not (is_plain or re.search(r"\b(API|[Rr]un(s|ning)?|command|exits?|prints?)\b", sentence.masked)):
        return [], [text]  # As in: "Save" shows "Saved".
    if not (has_act and (checked or is_plain)) or (not checked and end == len(sentence.masked)):
        return [], [text]
    claims = claims[: checked or None]
    rest = re.sub(rf"^{_data('joints')}", "", sentence.masked[claims[-1][1] :])
    return [claim for claim, _ in claims], [sentence.plain(rest)] * bool(rest)


class _Sentence:
    def __init__(self, text: str) -> None:
        self._literals: list[tuple[str, str]] = []
        """What each stands for, and how the requirement's text has it."""
        self.masked = _LITERAL.sub(self._mask, text).rstrip(".! ")
        self._speaks_of_api = bool(re.search(_data("terms")["THROUGH"], self.masked, re.IGNORECASE))
        self._known: dict[tuple[int, str, bool], tuple[list[tuple[Claim, int]], int]] = {}

    def _mask(self, found: re.Match[str]) -> str:
        value = next(filter(None, found.groups()))
        self._literals.append((value, found[0].strip("`")))
        number = len(self._literals) - 1
        return f"⟪{number}⟫" if re.fullmatch(rf"{_METHOD}\S*", value) else f"⟦{number}⟧"

    def plain(self, masked: str, *, quoted: bool = True) -> str:
        return _TOKEN.sub(lambda token: self._literals[int(token[1])][quoted], masked)

    def best(self, at: int, before: _Form | None, made: list[Claim]) -> tuple[list[tuple[Claim, int]], int]:
        """The claims from here on that reach furthest, each with its end."""
        key = at, repr(before), bool(made) and "not" in made[-1].slots
        if key not in self._known:
            found: tuple[list[tuple[Claim, int]], int] = [], at
            joint = re.compile(_data("joints"), re.IGNORECASE).match(self.masked, at) if before else None
            for form in _forms() if joint or not before else ():
                match = form.pattern.match(self.masked, joint.end() if joint else at)
                if match and self._may_follow(form, match, joint[0] if joint else "", before, key[2]):
                    claims = self._claims(form, match)
                    rest, end = self.best(match.end(), form, claims)
                    found = ([*((one, match.end()) for one in claims), *rest], end) if end > found[1] else found
            self._known[key] = found
        return self._known[key]

    def _may_follow(self, form: _Form, match: re.Match[str], joint: str, before: _Form | None, denied: bool) -> bool:
        said = match.groupdict()
        if said.get("verb") and not self._speaks_of_api:
            return False
        if {*(said.get("actor") or "").lower().split()} & {*_data("denials")}:
            return False
        if said.get("not") and (said.get("text2") or said.get("only") or (said.get("kind") and said.get("text"))):
            return False  # Which part is denied is not said.
        if said.get("only") and said.get("text2"):
            return False  # Nor is how the two make up the whole.
        if before is None:
            return form.mood != "then" and not form.follows
        if form.follows and (denied or before.kind not in form.follows.split()):
            return False
        if form.mood != "then":
            # “… prints a, when b” has its condition last, and would be acted out in the wrong order.
            return joint != " " and (before.mood in ("given", "when") or joint.strip() != ",")
        if form.kind.startswith("api") != before.kind.startswith("api") or before.mood not in ("when", "then"):
            return False
        is_bare = match[0].split()[0].lower() in _data("bare_verbs")
        return not (denied and is_bare) and (joint != " " or form.tight or before.mood == "when")

    def _claims(self, form: _Form, match: re.Match[str]) -> list[Claim]:
        said = {name: self.plain(words, quoted=False) for name, words in match.groupdict().items() if words}
        further = said.pop("text2", "")
        slots = {name.rstrip("0123456789"): words for name, words in said.items()}
        actor = slots.pop("actor", "")
        actor = "a visitor" if slots.pop("anonymous", "") else actor
        claim = Claim(words=self.plain(match[0]), kind=form.kind, mood=form.mood, actor=actor, slots=slots)
        return [claim, *[claim.model_copy(update={"slots": slots | {"text": further}})] * bool(further)]
