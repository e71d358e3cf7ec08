"""Words that leave a tester guessing, where the sentence uses them in that sense."""

import re
from collections.abc import Iterator
from functools import cache

from ..claims import MAX_CHARACTERS
from ..english import is_verbal
from .figures import figures, has_figure, is_range, number
from .passage import Passage
from .prose import Sentence, among, data, gist, is_content, sense, senses
from .rulebook import Remark, Rule, Rulebook, default_lexicon, remark
from .statements import Statement, is_denied

_GAP = re.compile(
    r"<(?:x+|n|\?+|insert|value|number)\b[^<>]{0,60}>|\[(?:x+|\?+|insert [^\]]{1,60})\]"
    r"|\?{3,}|\b(?-i:TODO)(?=:)|\bXXX?\b(?![.-]\w)",
    re.IGNORECASE,
)
_EMPTY_OUTCOME = re.compile(
    r"(?:works?|functions?|behaves?|operates?)(?= ?$| (?:well|fine|correctly|properly|as expected)\b)"
    r"|(?:ok|okay|fine|handled)(?= ?$)"
)
_ADVERBIAL = ("subjective", "ambiguous-modifier", "unmeasured-quality")
_DEGREE = {"more": "comparative", "less": "comparative", "most": "superlative", "least": "superlative"}


def wording(passage: Passage, book: Rulebook) -> Iterator[Remark]:
    for sentence in passage.sentences:
        compared = dict(_comparisons(sentence))
        hidden: set[int] = set()
        for start, end, key in (found for lexicon in book.lexicons for found in lexicon.within(sentence.words)):
            hidden.update(range(start, end))
            is_compared = start - 1 in compared.keys() - hidden and sentence.word(start - 1) in _DEGREE
            if key and not is_compared and _applies(book[key], passage, sentence, start, end, book):
                yield remark(key, sentence.quote(start, end), without=sentence.rewritten(start, end))
        yield from (
            one for at, one in compared.items() if at not in hidden and not passage.is_reason(sentence.tokens[at])
        )
        yield from _modals(passage, sentence)
        yield from _figures(sentence)
        yield from _further_denials(passage, sentence)
    gaps = _GAP.finditer(passage.text, endpos=MAX_CHARACTERS)
    yield from (remark("placeholder", gap[0]) for gap in gaps if not _is_literal(passage, gap.start()))
    for statement in passage.statements:
        yield from _predicate(statement, passage)


def _is_literal(passage: Passage, place: int) -> bool:
    return any(token.literal and token.start <= place < token.end for token in passage.tokens)


def _applies(rule: Rule, passage: Passage, sentence: Sentence, start: int, end: int, book: Rulebook) -> bool:
    word, before, after = sentence.word(start), sentence.word(start - 1), sentence.word(end)
    if rule.name == "placeholder":
        return True
    if (
        sentence.words[-1] == "?"
        or passage.is_reason(sentence.tokens[start])
        or (end == start + 1 and _is_name(sentence, start))
    ):
        return False
    if rule.name == "risky-practice":
        return _is_risk(rule, passage, sentence, start, book)
    if word in among("also_verbs") and _is_verb(sentence, start):
        return False
    if rule.figure and has_figure(sentence.words[max(start - 4, 0) : sentence.find((";",), end)]):
        return False
    if rule.name in _ADVERBIAL and (before in ("how", "as") or _is_a_noun_or_value(sentence, start, end)):
        return before == "as" and sentence.words[end : end + 2] == ["as", "possible"]
    if rule.key in ("non-verifiable/content", "undefined-data", "missing-role/undefined"):
        return not _is_spelt_out(sentence, end)
    if word.endswith(("ize", "ise")) and before == "to":  # A purpose, unless it is what is wanted.
        return sentence.word(start - 2) in ("want", "like", "need", "needs", "able", "has", "have")
    if word in ("too", "very"):
        return is_content(after)
    return not (word == "enough" and after == "to")


def _is_name(sentence: Sentence, at: int) -> bool:
    """ "Quick Edit", "the Advanced tab"."""
    if at == 0 or sentence.word(at - 1) in (":", "-", "(", "•"):
        return sentence.is_capitalised(at) and sentence.is_capitalised(at + 1)
    return sentence.is_capitalised(at)


def _is_verb(sentence: Sentence, at: int) -> bool:
    before, after = sentence.word(at - 1), sentence.word(at + 1)
    follows_a_modal = before in among("modals") or (
        before in ("to", "not") and sentence.word(at - 2) not in among("copulas")
    )
    return (
        follows_a_modal or after in among("determiners") - {"that"} or after in ("up", "down", "it", "them") or at == 0
    )


def _is_a_noun_or_value(sentence: Sentence, start: int, end: int) -> bool:
    """ "The standard", "8 characters long", and "low, medium or high"."""
    before, after = sentence.word(start - 1), sentence.word(end)
    if sentence.word(start) == "long" and not is_content(after):
        return True
    if sentence.word(start) in ("standard", "good", "minor") and not is_content(after):
        return before not in among("copulas")
    return "medium" in sentence.words[max(start - 3, 0) : end + 3]


def _is_spelt_out(sentence: Sentence, end: int) -> bool:
    following = sentence.tokens[end : end + 4]
    listed = any(token.literal or token.word in (":", "including", "namely", "i.e.") for token in following)
    bracketed = sentence.word(end) == "(" and sentence.word(end + 2) != ")"
    return listed or bracketed or sentence.word(end) in ("page", "view", "screen", "panel", "pane", "form", "tab")


def _is_risk(rule: Rule, passage: Passage, sentence: Sentence, at: int, book: Rulebook) -> bool:
    """A practice is no risk where it is forbidden, and some are none unless a secret or a deletion is at stake."""
    predicates = (one for one in passage.statements if one.sentence is sentence and one.modal_at > at)
    if is_denied(sentence, at) or any(
        one.negated or sense(one.verb) in (*senses("negations", "refusals"), sense("change")) for one in predicates
    ):
        return False
    meant = [sense(word) for word in sentence.words]
    if rule.key == "risky-practice/secret":
        return any(book["unprotected-secret"].things.within(meant)) or bool({"token", "session"} & {*meant})
    if rule.key == "risky-practice/loss":
        return bool({sense("delete"), sense("overwrite"), sense("discard")} & {*meant})
    return sense("change") not in meant


@cache
def _graded() -> dict[str, str]:
    """The rule for each -er and -est."""
    forms = {"better": "comparative", "worse": "comparative"}
    for group, case in (("qualities", ""), ("magnitudes", "/magnitude")):
        for word in data(group):
            base = f"{word}g" if word == "big" else re.sub("y$", "i", word).removesuffix("e")
            forms |= {f"{base}er": f"comparative{case}", f"{base}est": f"superlative{case}"}
    return forms


def _comparisons(sentence: Sentence) -> Iterator[tuple[int, Remark]]:
    words = sentence.words
    for at, word in enumerate(words):
        rule, end = _graded().get(word), at + 1
        if word in _DEGREE and is_content(sentence.word(end)):
            quality = (found := default_lexicon().at(words, end)) and found[1] in ("subjective", "unmeasured-quality")
            rule, end = _DEGREE[word] + "/magnitude" * (not quality), end + 1
        if not rule or _is_name(sentence, at) or (word in among("also_verbs") and _is_verb(sentence, at)):
            continue
        than = sentence.find(("than",), end, min(end + 4, len(words)))
        exact = than is not None and rule.endswith("magnitude") and word not in _DEGREE  # "Longer than the limit"
        sorted_by = "first" in words[end : end + 3] or sentence.word(at - 1) in ("from", "to")
        if not (exact or sorted_by or has_figure(words[max(at - 3, 0) : end + 6])):
            yield at, remark(rule, sentence.quote(at, end))


def _modals(passage: Passage, sentence: Sentence) -> Iterator[Remark]:
    main = {one.modal_at: one for one in passage.statements if one.sentence is sentence}
    for at, word in enumerate(sentence.words):
        if word not in ("should", "may", "can", "could", "might") or passage.is_reason(sentence.tokens[at]):
            continue
        if word == "may" and ((sentence.is_capitalised(at) and at) or number(sentence.word(at + 1))):
            continue
        ability = word == "can" and sentence.word(at + 1) not in ("be", "not", "only")
        rewrite = sentence.rewritten(at, at + 1, "shall be able to" if ability else "shall")
        guess = word in ("could", "might") and at in main and len(passage.statements) == 1
        case = "/guess" if guess else "" if at in main else "/aside"
        yield remark(f"uncertain-verb{case}", sentence.quote(at, at + 1), rewrite=rewrite)


def _figures(sentence: Sentence) -> Iterator[Remark]:
    words = sentence.words
    for figure in figures(words):
        timed = words[figure.start] in ("within", "every", "after") and sentence.word(figure.end) in ("", ".")
        if timed and not figure.measure and words[figure.end - 1].isdigit() and figure.value < 1000:
            yield remark("missing-unit", sentence.quote(figure.start, figure.end))
        if is_range(words, figure.start - 1) and not {"inclusive", "exclusive", "included"} & {*words}:
            yield remark("missing-edge-case/range", sentence.quote(figure.start - 1, figure.start + 3))
        waits = figure.measure == "time" and figure.value <= 10 and figure.bound in ("at most", "under")
        answers = {sense("respond"), sense("response"), sense("load")} & {sense(word) for word in words[: figure.start]}
        if waits and answers and not {"%", "percent", "percentile", "concurrent", "users", "p95", "p99"} & {*words}:
            yield remark("unmeasured-quality/load", sentence.quote(figure.start, figure.end))


def _predicate(statement: Statement, passage: Passage) -> Iterator[Remark]:
    sentence, verb_at = statement.sentence, statement.verb_at
    chain = sentence.words[statement.modal_at : verb_at]
    if statement.negated or statement.mood == "need not":
        yield from _denial(statement)
    elif statement.mood == "must" and (
        {"try", "attempt"} & {*chain} or statement.verb in ("aim", "strive", "endeavour", "endeavor")
    ):
        yield remark("loophole/effort", sentence.quote(statement.modal_at, verb_at + 1))
    whole = any(token.word in among("system") for token in statement.subject[-1:])
    if whole and statement.verb == "available" and not (gist(statement.rest) or statement.condition):
        yield remark("unmeasured-quality", sentence.quote(verb_at, verb_at + 1))
    predicate = " ".join(
        word for word in sentence.words[verb_at : verb_at + 1 + len(statement.rest)] if word not in ".,;"
    )
    if not (statement.negated or passage.story) and (empty := _EMPTY_OUTCOME.match(predicate)):
        yield remark("non-verifiable/outcome", empty[0])


def _further_denials(passage: Passage, sentence: Sentence) -> Iterator[Remark]:
    """A denied verb outside the main clauses: "…so that it does not cover the text". A condition may well deny."""
    own = [one for one in passage.statements if one.sentence is sentence]
    told = {
        token.start
        for one in own
        for token in (*one.condition, *one.subject, *sentence.tokens[one.modal_at : one.verb_at])
    }
    for at, token in enumerate(sentence.tokens):
        denies_a_verb = token.word == "not" and sentence.word(at - 1) in (*among("modals"), "do", "does", "need")
        if denies_a_verb and token.start not in told and not passage.is_reason(token):
            yield remark("negative", sentence.quote(at - 1, at + 2))


def _is_an_act(word: str) -> bool:
    return is_content(word) and is_verbal(word)


def _denial(statement: Statement) -> Iterator[Remark]:
    sentence, end = statement.sentence, statement.verb_at + 1
    words = sentence.quote(statement.modal_at, end)
    if statement.verb in ("fail", "impossible", "unable") and sentence.word(end) == "to":
        yield remark("negative/double", words)
    elif (
        sentence.word(end) == "and"
        and statement.mood == "can"
        and not statement.passive
        and _is_an_act(sentence.word(end + 1))
    ):
        yield remark("and-or/denied", sentence.quote(statement.modal_at, end + 2))
    elif statement.verb not in ("exceed", "longer", "shorter", "more", "less"):  # A limit says all there is to say.
        start = statement.start if sentence.word(statement.start) in ("no", "nobody") else statement.modal_at
        if any(word in among("negations") or word.endswith("n't") for word in sentence.words[start:end]):
            yield remark("negative", sentence.quote(start, end))
