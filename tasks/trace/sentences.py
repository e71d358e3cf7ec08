"""The outline of a requirement: its conditions, and what it demands of whom.

The grammar reads only what Surveyor can check. An idea is for a person, so this looser reading takes any sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ...core.requirements import Requirement
from .seed import rules

MAX_CHARACTERS = 2000
"""Ideas come from this much of a requirement."""
_QUOTED = re.compile(r'"[^"]+"|“[^”]+”|`[^`]+`')
_MASK = 0xF0000
"""A quotation is held as one private character, so that the words in it are never taken for the sentence's own."""
_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?: +(?=[A-Z])|$)|; ")
_MARKS = re.compile(r"(?m)^(?:\d+\.)+\d+ |\([A-Z]\)")
"""A section's number, and a letter for a priority."""
_MODAL = r"(?:shall|must|should|will|cannot|can|may)(?:n?['’]t)?"
_DEMAND = re.compile(
    rf"(?P<subject>.*?) ?\b(?P<modal>{_MODAL}|(?:is|are)(?= (?:not )?(?:able|allowed|permitted) to))"
    r"(?P<no> not| never| no longer)?(?P<able>(?: be)? (?:able|allowed|permitted) to)? (?P<predicate>.+)",
    re.I,
)
_STORY = re.compile(
    r"as (?P<who>(?:an?|the) .+?)\s*,? (?:I|we)(?: want| need| would like|['’]d like| can)\s+(.+)", re.I
)
_PURPOSE = re.compile(r",? (?:so that|in order to|so I|so we)\b.*", re.I)
_LEAD = r"given|whenever|when|if|while|once|after|where|before|unless"
_TRAIL = re.compile(
    r",? (?:only )?(whenever|when|if|while|(?<!at )once|unless|until|except(?: when| if| for)?) (?=\S+ \S)", re.I
)


@cache
def any_of(group: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{rules('words')[group]})\b", re.I)


@dataclass(frozen=True)
class Condition:
    word: str
    text: str

    def __str__(self) -> str:
        return f"{self.word} {self.text}"


@dataclass(frozen=True)
class Demand:
    """Without a modal there is no telling the subject from the rest, and all is in `predicate`."""

    said: str
    """The clause as it was written, without its conditions."""
    subject: str
    predicate: str
    denied: bool = False
    ability: bool = False
    conditions: tuple[Condition, ...] = ()

    @property
    def expected(self) -> str:
        """What follows "expect". The infinitive spares the verb from having to agree with its subject."""
        if not self.subject:
            return f"that {self.predicate}"
        if self.ability:
            return f"that {self.subject} {'cannot' if self.denied else 'can'} {self.predicate}"
        return f"{self.subject} {'not to' if self.denied else 'to'} {self.predicate}"

    @property
    def forbids(self) -> bool:
        nobody = bool(re.match(r"no\b|nobody|none", self.subject, re.I))
        refusing = any_of("refusing" if self.subject else "refused").search(self.predicate)
        return (self.denied or nobody) != bool(refusing)

    @property
    def outcome(self) -> str:
        return shortened(self.said, 16)


class Outline:
    def __init__(self, requirement: Requirement) -> None:
        self._quotes: dict[int, str] = {}
        said = "\n".join(" ".join(part.split()) for part in [requirement.statement, *requirement.criteria])
        text = _QUOTED.sub(self._masked, _MARKS.sub("", said[:MAX_CHARACTERS]))
        purpose = _PURPOSE.search(text.partition("\n")[0])
        is_outcome = purpose and not (requirement.motive or requirement.leftover)
        self.outcome = theirs(purpose[0]).rstrip(".") if purpose and is_outcome else ""
        """A story's "so that…", where the grammar has found it to be something that can be observed."""
        self.demands = [demand for part in text.split("\n") for demand in _demands_in(part)]

    def _masked(self, quote: re.Match[str]) -> str:
        self._quotes[code := _MASK + len(self._quotes)] = quote[0]
        return chr(code)

    def restored(self, text: str) -> str:
        return text.translate(self._quotes)

    def quotes(self, text: str) -> list[str]:
        return [self._quotes[ord(letter)] for letter in text if ord(letter) in self._quotes]


def shortened(text: str, most: int) -> str:
    words = text.split()
    return " ".join([*words[:most], *["…"] * (len(words) > most)])


def lowered(text: str) -> str:
    """For the middle of a sentence. A name such as GitHub or API stays as it is."""
    first, _, rest = text.partition(" ")
    plain = first.istitle() and first.isalpha() and first != "I" and not rest[:1].isupper()
    return first.lower() + text[len(first) :] if plain or any_of("openers").fullmatch(first) else text


def _demands_in(passage: str) -> list[Demand]:
    """Beside a sentence that says shall or can, one that doesn't is taken for an explanation."""
    sentences = filter(None, (sentence.strip(" .,:") for sentence in _END.split(passage)))
    demands = [demand for sentence in sentences for demand in _demands(sentence)]
    return [demand for demand in demands if demand.subject] or demands


def _demands(sentence: str) -> Iterator[Demand]:
    if story := _STORY.match(sentence):
        sentence = _told_plainly(story["who"], story[2])
    leading, main = _leading(_PURPOSE.sub("", sentence))
    main = re.sub(rf"(?i)^it {_MODAL}( not)? be possible to ", lambda it: f"one can{'not' * bool(it[1])} ", main)
    subject = "the system"
    for clause in re.split(rf",? (?:and|but)(?: it)? (?={_MODAL}\b|(?:is|are) not (?:able|allowed))", main, flags=re.I):
        head, *rest = _TRAIL.split(clause)
        # In "a button that appears when…", the condition is the button's.
        clause, rest = (clause, []) if re.search(r" (?:that|which) \w+s$", head) else (head, rest)
        conditions = (*leading, *(Condition(w.lower(), text) for w, text in zip(rest[::2], rest[1::2], strict=True)))
        found = _DEMAND.match(clause)
        subject = lowered(found["subject"]) or subject if found else subject
        if found:
            modal = found["modal"].lower()
            denied = bool(found["no"]) or modal.endswith(("not", "'t", "’t"))
            ability = bool(found["able"]) or modal.startswith(("can", "may"))
            said = f"{subject} {clause[found.start('modal') :]}"
            yield Demand(said, subject, found["predicate"], denied, ability, conditions)
        else:
            said = lowered(clause)
            yield Demand(said, "", said, bool(any_of("negations").search(clause)), conditions=conditions)


def theirs(text: str) -> str:
    for mine, their in (("my", "their"), ("me", "them"), ("I am", "they are"), ("I", "they")):
        text = re.sub(rf"\b{mine}\b(?![/-])", their, text)
    return text


def _told_plainly(who: str, wish: str) -> str:
    wish = theirs(_PURPOSE.sub("", wish))
    if not re.match(r"(?:an?|the|all|their|each|every|some|[A-Z]\w*)\b", wish):
        return f"{who} can {re.sub('^to (be able to )?', '', wish)}"
    thing, to, act = wish.partition(" to ")
    return f"{thing} shall {act}" if to and len(thing.split()) <= 6 else f"{who} can get {wish}"


def _leading(sentence: str) -> tuple[list[Condition], str]:
    """The conditions that open a sentence, and the rest. They end at "then", or at the comma before the main clause."""
    if not re.match(rf"(?:{_LEAD}) ", sentence, re.I):
        return [], sentence
    commas = list(re.finditer(rf", (?!(?:and |or )?(?:{_LEAD}) )", sentence, re.I))
    modal = re.compile(rf"\b{_MODAL}\b", re.I).search(sentence, commas[0].end()) if commas else None
    before_modal = [comma for comma in commas if modal and comma.end() <= modal.start()]
    end = re.search(r", then |,? THEN ", sentence) or next(iter(before_modal[-1:] or commas), None)
    end = end or re.search(rf" then | (?=(?:it|the(?: (?!the )\S+){{1,3}}) {_MODAL} )", sentence, re.I)
    if not end:
        return [], sentence
    _, *parts = re.split(rf"(?:^|, (?:and )?| (?=WHEN|WHILE|IF))({_LEAD}) ", sentence[: end.start()], flags=re.I)
    return [Condition(w.lower(), text) for w, text in zip(parts[::2], parts[1::2], strict=True)], sentence[end.end() :]
