"""Parsing one clause into its gist: who, can or must or not, which verb, and the words after it, in the active voice.

"A bill must not be able to be deleted by a guest" and "No guest may remove a bill" have one gist. Nothing is decided
here: a clause gets every parse that its words allow, and the frames of the grammar pick among them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from .english import Verb, auxiliaries_at, function_words, guessed_verb, is_verbal, verbs_at
from .patterns import Pattern

SOMEONE = "someone"
SYSTEM = "the system"
_FRONTED = Pattern("<phrase:a_fronted_phrase>, <clause:text>")
_SYSTEM = Pattern("<system>")
_AGENT = Pattern(r"(?!\w+ing\b)<only_whos>")
_MAX_SUBJECT_WORDS = 18
_AS_OBJECT = {"they": "them", "i": "me", "he": "them", "she": "them", "we": "us"}
_MAY_END_A_SUBJECT = ("it", "they", "i", "we", "he", "she", "there", "in", "out", "on", "this", "them", "only", "alone")
PREPOSITIONS = ("in", "on", "under", "with", "to", "from", "by", "among")
_PHRASES = re.compile(f" (?:{'|'.join(PREPOSITIONS)}) ")
_ELLIPTIC = {"can", "may", "do", "does", "able", "allowed"}
_ARTICLES = ("a", "an", "the", "any")


@dataclass(frozen=True)
class Gist:
    subject: str
    """Empty where it is the system, or a passive leaves it unsaid."""
    verb: str
    """The verb's class."""
    lemma: str
    rest: str
    can: bool = False
    must: bool = False
    negated: bool = False
    adverb: str = ""
    by_system: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, (self.subject, f"~{self.verb}({self.lemma})", self.rest)))


@dataclass(frozen=True)
class Opening:
    """The first words of a clause, as written, which a clause joined to it may leave out."""

    subject: str = ""
    auxiliaries: str = ""
    verb: str = ""
    object: str = ""
    negated: bool = False
    plain_object: bool = False
    """Whether "and a note" after it can only be a second object."""


@dataclass(frozen=True)
class Parse:
    gist: Gist
    opening: Opening
    passive: bool = False
    finite: bool = True


@dataclass(frozen=True)
class _Chain:
    """The auxiliaries read so far."""

    end: int
    roles: tuple[str, ...] = ()
    negated: bool = False
    after_be: bool = False
    adverb: str = ""


@lru_cache(maxsize=16384)
def parses(clause: str) -> tuple[Parse, ...]:
    words = clause.split(" ")
    lowered = [word.lower() for word in words]
    found: list[Parse] = []
    for at in range(min(len(words), _MAX_SUBJECT_WORDS + 1)):
        after_a_subject = at == 0 or lowered[at - 1] not in function_words() or lowered[at - 1] in _MAY_END_A_SUBJECT
        if after_a_subject and (is_verbal(lowered[at]) or _before_an_object(lowered, at)):
            for chain in _chains(lowered, _Chain(at)):
                found += _parses_from(words, lowered, at, chain)
    if lowered[0] in _ARTICLES and len(words) > 1:  # "A search by title" is "searching by title".
        nouns = ((verb, rest) for verb, rest in verbs_at(lowered, 1) if verb.form == "noun")
        found += [Parse(Gist("", v.group, v.lemma, _text(words, rest)), Opening(), finite=False) for v, rest in nouns]
    if fronted := _FRONTED.match(clause):
        found += parses(f"{fronted['clause']} {fronted['phrase']}")
    return tuple(sorted(found, key=lambda parse: (parse.gist.verb == "other", not parse.opening.auxiliaries)))


def _chains(words: list[str], chain: _Chain) -> Iterator[_Chain]:
    """Longest first. After a negation, "have to", "always" and a second negation would turn its meaning round."""
    for role, end in auxiliaries_at(words, chain.end):
        if not (
            chain.negated and (role in ("not", "cannot", "must", "only") or words[chain.end] in ("always", "both"))
        ):
            after_be = role == "be" or (chain.after_be and role in ("not", "only", "idle", "manner"))
            negated = chain.negated or role in ("not", "cannot")
            adverb = words[chain.end] if role in ("manner", "try") else chain.adverb
            yield from _chains(words, _Chain(end, (*chain.roles, role), negated, after_be, adverb))
    yield chain


def _text(words: list[str], places: list[int]) -> str:
    return " ".join(words[place] for place in places)


def _verbs_after(words: list[str], chain: _Chain) -> Iterator[tuple[Verb, list[int]]]:
    """What the main verb may be, each with the places of the words that follow it."""
    places = list(range(chain.end, len(words)))
    if (
        words[chain.end :] in ([], ["so"], ["that"])
        and chain.roles
        and (chain.negated or _ELLIPTIC & {*words[: chain.end]})
    ):  # "…while the outsider cannot do so"
        yield Verb("same", "", "plain"), []
    if not places:
        return
    yield from ((verb, rest) for verb, rest in verbs_at(words, chain.end) if verb.group != "be")
    if (chain.roles or _before_an_object(words, chain.end)) and (verb := guessed_verb(words[chain.end])):
        yield verb, places[1:]
    if chain.after_be:
        yield Verb("be", "be", "plain"), places


def _parses_from(words: list[str], lowered: list[str], at: int, chain: _Chain) -> Iterator[Parse]:
    written, auxiliaries = " ".join(words[:at]), " ".join(words[at : chain.end])
    for verb, places in _verbs_after(lowered, chain):
        subject, denied = _without_denial(written)
        if denied and chain.negated:
            return
        rest, negated = _text(words, places), chain.negated or denied
        able = verb.form == "adjective" and verb.group not in ("show", "hide")  # "Editable"
        can = able or "can" in chain.roles or "cannot" in chain.roles
        tail = f"only {rest}" if "only" in chain.roles else rest
        gist = Gist(subject, verb.group, verb.lemma, tail, can, "must" in chain.roles, negated, chain.adverb)
        said = "" if verb.group == "be" else " ".join(words[chain.end : chain.end + 1 + len(verb.after)])
        target, *phrases = _PHRASES.split(f" {rest}")
        opening = Opening(written, auxiliaries, said, target.strip(), negated, plain_object=not phrases)
        yield from _in_each_voice(gist, opening, verb, chain)


def _before_an_object(words: list[str], at: int) -> bool:
    return words[at].endswith(("s", "ing")) and at + 1 < len(words) and words[at + 1] in (*_ARTICLES, "it")


def _without_denial(subject: str) -> tuple[str, bool]:
    """ "No guest" is "a guest", denied."""
    if found := re.fullmatch(r"neither (.+) nor (.+)", subject, re.IGNORECASE):
        return f"{found[1]} and {found[2]}", True
    if re.fullmatch("nobody|no one", subject, re.IGNORECASE):
        return SOMEONE, True
    if found := re.fullmatch(r"no (two )?(.+)", subject, re.IGNORECASE):
        return f"{found[1] or 'a '}{found[2]}", True
    return subject, False


def _in_each_voice(gist: Gist, opening: Opening, verb: Verb, chain: _Chain) -> Iterator[Parse]:
    participle = verb.form in ("past", "either", "adjective")
    if verb.form == "noun":
        if not (gist.subject or chain.roles):
            yield Parse(gist, opening, finite=False)
    elif participle and chain.after_be and gist.subject:
        yield from (Parse(one, opening, passive=True) for one in _active(gist))
    elif verb.form != "adjective" and (not chain.after_be or verb.form == "gerund" or verb.group in ("be", "same")):
        by_system = _SYSTEM.match(gist.subject) is not None
        finite = verb.form != "gerund" or bool(chain.roles and gist.subject)
        if by_system:
            yield Parse(replace(gist, subject="", by_system=True), opening, finite=finite)
        elif verb.form != "past" or gist.subject or chain.roles:
            yield Parse(gist, opening, finite=finite)
    # "Once removed from a group", "after being removed", "and an error shown"
    reduced = {*chain.roles} <= {"idle", "not"} or (opening.auxiliaries, gist.subject) == ("being", "")
    if participle and reduced:
        unsaid = replace(gist, subject=gist.subject or "it")
        yield from (Parse(one, opening, passive=True, finite=False) for one in _active(unsaid))


def _active(gist: Gist) -> Iterator[Gist]:
    """ "By" may bring in the agent, or a means: "searched by a clerk by title"."""
    patient = _AS_OBJECT.get(gist.subject.lower(), gist.subject)
    by_field = gist.verb in ("search", "filter", "sort")
    words = gist.rest.split()
    for start in (index for index, word in enumerate(words) if word == "by"):
        for end in range(len(words), start + 1, -1):
            agent, before, after = " ".join(words[start + 1 : end]), words[:start], words[end:]
            if _SYSTEM.match(agent) is not None:
                yield replace(gist, subject="", rest=" ".join([patient, *before, *after]), by_system=True)
            elif _AGENT.match(agent) is not None and not (by_field and words.count("by") == 1):
                if before[:1] == ["only"] or before[-1:] == ["only"]:
                    agent, before = f"only {agent}", [word for word in before if word != "only"]
                elif after[:1] in (["only"], ["alone"]):
                    agent, after = f"only {agent}", after[1:]
                yield replace(gist, subject=agent, rest=" ".join([patient, *before, *after]))
    yield replace(gist, subject="", rest=" ".join([patient, *words]))
