"""Who must, can or cannot do what, and when: the skeleton of any sentence, whether or not its claims can be read.

The grammar reads only what Surveyor can check. A review must also make sense of "the radio shall not transmit while
roaming", so this goes by the words that every requirement has: its modal verbs, conjunctions and prepositions.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..english import auxiliaries_at, is_verbal, verbs_at
from .prose import Sentence, Span, among, is_content, phrases, sense, senses

_FINITE = frozenset(("is", "are", "does", "do", "has", "have", "needs", "need", "doesn't", "don't", "isn't", "aren't"))
_JOINTS = frozenset(("and", "but", ";", "or"))
_CONTRACTED = {"can't": "cannot", "won't": "must", "shouldn't": "must", "mustn't": "must", "might": "can",
               "doesn't": "idle", "don't": "idle", "isn't": "be", "aren't": "be"}  # fmt: skip
_BEFORE_A_ROLE = ("", ",", ":", "-", "*", "story")


@dataclass(frozen=True)
class Statement:
    sentence: Sentence
    start: int
    modal_at: int
    verb_at: int
    end: int
    subject: Span
    rest: Span
    """What follows the verb, up to a condition."""
    condition: Span
    mood: Literal["must", "can", "is", "need not"]
    negated: bool = False
    passive: bool = False
    """Also where the verb is "be", and `verb` is the word after it."""

    @property
    def modal(self) -> str:
        return self.sentence.word(self.modal_at)

    @property
    def verb(self) -> str:
        return self.sentence.word(self.verb_at)

    @property
    def words(self) -> str:
        return self.sentence.quote(self.start, self.end).rstrip(".!;, ")

    @property
    def by_system(self) -> bool:
        """Whether the subject is the whole system, and not one part of it, such as "the mail service"."""
        named = [token.word for token in self.subject if token.word not in among("determiners")]
        return len(named) == 1 and named[0] in among("system") and not self.passive


@dataclass(frozen=True)
class Story:
    role: Span
    wish: Span
    reason: Span


def story_in(sentence: Sentence) -> Story | None:
    """Reads "As a ROLE, I want WISH, so that REASON". Role and reason may be missing, and the reason may lead."""
    words, tokens = sentence.words, sentence.tokens
    opening = next(
        (at for at, word in enumerate(words) if word == "as" and sentence.word(at - 1) in _BEFORE_A_ROLE), None
    )
    tellings = phrases("wishes").within(words) if opening is None else phrases("wishes", "abilities").within(words)
    teller, start, _ = next((found for found in tellings if found[0] >= (opening or 0)), (None, 0, ""))
    if teller is None or (opening is None and teller > 0):
        return None
    role = [] if opening is None else [token for token in tokens[opening + 1 : teller] if token.word != ","]
    end = next((at for at, _, _ in phrases("reasons").within(words) if at > start), len(words))
    fronted = tokens[: opening or 0] if phrases("reasons").at(words, 0) else []
    return Story(role, tokens[start:end], tokens[end + (sentence.word(end) == ",") :] or fronted)


def statements(sentence: Sentence) -> list[Statement]:
    if story := story_in(sentence):
        return list(_wish(sentence, story))
    begin = _after_condition(sentence)
    heads = list(_heads(sentence, begin))
    found: list[Statement] = []
    for (start, modal_at), (following, _) in (
        zip(heads, [*heads[1:], (len(sentence.words) + 1, 0)], strict=True) if heads else ()
    ):
        subject = sentence.tokens[start:modal_at] or (found[-1].subject if found else [])
        found.append(_statement(sentence, start, modal_at, following - 1, subject, sentence.tokens[:begin]))
    return [_permitted(one) for one in found]


def _after_condition(sentence: Sentence) -> int:
    """Where the main clause begins."""
    words = sentence.words
    if words[0] not in among("conditions", "prepositions"):
        return 0
    if (then := sentence.find(("then",))) is not None and sentence.word(then - 1) not in among("modals") | {"and"}:
        return then + 1
    comma = sentence.find((",",)) or 0
    modal = sentence.find(among("modals"), comma)
    commas = [at for at in range(modal or comma + 1) if words[at] == ","]
    if commas:
        return commas[-1] + 1
    openers = (
        at for at in range(modal or 0) if words[at] in ("the", "a", "an", "it") and is_content(sentence.word(at - 1))
    )
    return max(openers, default=0)


def _heads(sentence: Sentence, begin: int) -> Iterator[tuple[int, int]]:
    """Where each main clause begins, and where its first verb stands."""
    words, start, first = sentence.words, begin, True
    subordinate = among("conditions", "relatives")
    for at in range(begin, len(words)):
        if words[at] in among("modals") and sentence.word(at - 1) not in among("relatives") and start is not None:
            yield start, at
            start, first = None, False
        elif not first and words[at] in _JOINTS:
            start = at + 1
        elif not first and words[at] in subordinate and start != at:
            start = None
    if first and (verb := _present_tense(sentence, begin)) is not None:
        yield begin, verb


def _present_tense(sentence: Sentence, begin: int) -> int | None:
    words = sentence.words
    end = sentence.find(among("conditions", "relatives"), begin + 1) or len(words)
    if (at := sentence.find(_FINITE, begin + 1, end)) is not None:
        return at
    for at in range(begin + 1, end):
        agrees = words[at].endswith("s") != words[at - 1].endswith("s") or words[at - 1] == "i"
        if agrees and (is_content(words[at - 1]) or words[at - 1] in ("i", "it")) and is_content(words[at]):
            known = any(verb.form in ("plain", "either") for verb, _ in verbs_at(words, at))
            if known or (words[at].endswith("s") and words[at - 1] in among("system")):
                return at
    return None


def _statement(sentence: Sentence, start: int, modal_at: int, end: int, subject: Span, condition: Span) -> Statement:
    words, at, roles = sentence.words, modal_at, list[str]()
    while at < end:
        if role := _CONTRACTED.get(words[at]):
            roles += [role, "not"] if words[at].endswith("n't") and role != "cannot" else [role]
            at += 1
        elif found := max(auxiliaries_at(words, at), key=lambda one: one[1], default=None):
            if _is_a_full_verb(sentence, at, found[0]):
                break
            roles.append(found[0])
            at = found[1]
        elif words[at] in ("(", "[") and sentence.word(at + 2) in (")", "]"):  # "Shall [SRS-7] send"
            at += 3
        elif words[at].endswith("ly") and is_content(sentence.word(at + 1)) and not is_verbal(words[at]):
            at += 1
        else:
            break
    denials = roles.count("not") + roles.count("cannot") + (bool(subject) and subject[0].word in ("no", "nobody"))
    excused = "not" in roles and ("must" in roles[roles.index("not") :] or words[modal_at] in ("need", "needs"))
    able = "can" in roles or "cannot" in roles
    mood = "need not" if excused else "can" if able else "must" if "must" in roles else "is"
    stop = sentence.find(among("conditions") - {"following", "provided", "given"}, min(at + 1, end), end) or end
    rest = [*(token for token in sentence.tokens[modal_at:at] if token.word == "only"), *sentence.tokens[at + 1 : stop]]
    passive = "be" in roles and not {"can", "cannot", "must"} & {*roles[len(roles) - roles[::-1].index("be") :]}
    condition = [*condition, *sentence.tokens[stop:end]]
    return Statement(sentence, start, modal_at, at, end, subject, rest, condition, mood, denials % 2 == 1, passive)


def _is_a_full_verb(sentence: Sentence, at: int, role: str) -> bool:
    """As in "have a title" and "stop the train", and not as in "have been sent" and "stop sending"."""
    word, after = sentence.word(at), sentence.word(at + 1)
    if word in ("has", "have") and role == "idle":
        return not (after.endswith("ed") or any(auxiliaries_at(sentence.words, at + 1)))
    if word in ("get", "gets"):
        return not after.endswith("ed")
    return word in ("stop", "stops") and not after.endswith("ing")


def _permitted(one: Statement) -> Statement:
    """ "The system shall allow a clerk to pay" and "it shall be possible for a clerk to pay" are "a clerk can pay"."""
    sentence, verb = one.sentence, sense(one.verb)
    possible = one.verb in ("possible", "impossible") and one.passive
    if not possible and (one.passive or verb not in (sense("accept"), sense("reject"), sense("enable"))):
        return one
    stop = one.verb_at + 1 + len(one.rest)
    joint = sentence.find(("to", "from"), one.verb_at + 1, min(stop, one.end) - 1)
    if joint is None or one.mood == "can" or not _may_be_a_verb(sentence.word(joint + 1)):
        return one
    subject = [token for token in sentence.tokens[one.verb_at + 1 : joint] if token.word != "for"]
    passive = sentence.word(joint + 1) in ("be", "being")
    negated = one.negated != (verb == sense("reject") or one.verb == "impossible")
    rest = sentence.tokens[joint + 2 + passive : stop]
    return replace(
        one, verb_at=joint + 1 + passive, subject=subject, rest=rest, mood="can", negated=negated, passive=passive
    )


def _may_be_a_verb(word: str) -> bool:
    return is_content(word) or word in ("be", "being", "have")


def _wish(sentence: Sentence, story: Story) -> Iterator[Statement]:
    if len(story.wish) > 1 and story.wish[0].word not in among("determiners"):
        first = sentence.tokens.index(story.wish[0])
        one = _statement(sentence, 0, first + (story.wish[0].word == "to"), first + len(story.wish), story.role, [])
        denied = sentence.word(first - 2) in ("not", "don't")
        yield replace(one, mood="can", negated=one.negated != denied)


def acts_in_a_row(words: Sequence[str], first: int) -> list[int]:
    """The places of the verbs in "add, change and remove a bill", and in "add a bill, pay it and file the receipt"."""
    found = [first]
    for at in range(first + 2, len(words) - 1):
        word, after = words[at], words[at + 1]
        if word in among("conditions", "relatives") or word in ("(", ":", ";"):
            break
        if words[at - 1] in (",", "and", "or") and is_content(word) and not re.search("(?<!s)s$|ed$|ing$|ly$", word):
            adjacent = all(one in (",", "and", "or") for one in words[found[-1] + 1 : at])
            has_object = after in among("determiners") - {"that"} or not {"it", "them"}.isdisjoint(
                words[at + 1 : at + 3]
            )
            found += [at] * (adjacent or has_object)
    return found


def is_denied(sentence: Sentence, at: int) -> bool:
    """Whether the word stands in a clause that forbids or prevents."""
    start = max((place for place in range(at) if sentence.words[place] in (";", "but", "then")), default=0)
    return any(
        sense(word) in senses("negations", "refusals") or word.endswith("n't") for word in sentence.words[start:at]
    )
