"""The rules of rules.yaml, with what a project adds to them."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import inflection

from ....core.errors import InputError
from ....core.record import digest
from ....core.requirements import Dimension, Requirement, ReviewConfig, ReviewFinding, Severity
from ....core.words import data_file
from .prose import Phrases, data, sense, tokens_of

_OWN_KEYS = ("words", "verbs", "nouns", "ask")
_MAX_QUOTED = 200
_ADVERBS = {
    "subjective": "ambiguous-modifier",
    "subjective/relative": "ambiguous-modifier/mild",
    "subjective/degree": "subjective/degree",
    "unmeasured-quality": "unmeasured-quality",
}


@dataclass(frozen=True)
class Rule:
    key: str
    dimension: Dimension
    severity: Severity
    why: str
    ask: str = ""
    suggest: str = ""
    words: Sequence[str] = ()
    verbs: Sequence[str] = ()
    nouns: Sequence[str] = ()
    unless: str = ""
    figure: bool = False
    criteria: str = ""

    @property
    def name(self) -> str:
        return self.key.partition("/")[0]

    @cached_property
    def acts(self) -> Phrases[str]:
        """Its verbs, to be looked for among the senses of a sentence's words. So are its `things`."""
        return by_sense(self.verbs)

    @cached_property
    def things(self) -> Phrases[str]:
        return by_sense(self.nouns)


@dataclass(frozen=True)
class Remark:
    """What a check has noticed, before it is put into words."""

    rule: str
    words: str
    details: dict[str, Any]
    related: Sequence[str] = ()


def remark(rule: str, words: str, related: Sequence[str] = (), **details: Any) -> Remark:
    return Remark(rule, words, details, related)


def by_sense(phrases: Iterable[str]) -> Phrases[str]:
    return Phrases({" ".join(sense(token.word) for token in tokens_of(phrase)): phrase for phrase in phrases})


@cache
def _defaults() -> dict[str, Rule]:
    source, rules = data_file(__file__, "rules.yaml"), {}
    for key, own in source.items():
        inherited = {name: value for name, value in source[key.partition("/")[0]].items() if name not in _OWN_KEYS}
        rules[key] = Rule(key, **inherited | own)
    return rules


class Rulebook:
    def __init__(self, config: ReviewConfig) -> None:
        self.rules = dict(_defaults())
        self.own = [(rule, by_sense(rule.words), by_sense(rule.unless)) for rule in config.rules]
        self.tags = {
            tag: by_sense([*data("tags").get(tag, ()), *config.tags.get(tag, ())]) for tag in data("tags") | config.tags
        }
        for name, words in config.words.items():
            self._extend(name, words)
        for own in config.rules:
            if own.rule in self.rules or own.rule in {rule.criteria for rule in self.rules.values()}:
                raise _invalid(
                    "rules", f"has a second rule named {own.rule}. A rule cannot be replaced; choose another name."
                )
            why, ask, suggest = (_verbatim(text) for text in (own.message, own.question, own.suggestion))
            why = f"“{{words}}”: {why}" if own.words else f"{why[0].upper()}{why[1:]}"
            self.rules[own.rule] = Rule(own.rule, own.dimension, own.severity, why, ask, suggest)

    def __getitem__(self, key: str) -> Rule:
        return self.rules[key]

    def _extend(self, name: str, words: list[str]) -> None:
        lists = {
            key: kind
            for key, rule in self.rules.items()
            for kind in ("verbs", "nouns", "words")
            if key == rule.name and getattr(rule, kind)
        }
        if name not in lists:
            close = difflib.get_close_matches(name, lists, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Words can be added to {', '.join(lists)}."
            raise _invalid(f"words.{name}", f"names no rule that goes by words. {hint}")
        rule = self.rules[name]
        self.rules[name] = replace(rule, **{lists[name]: [*getattr(rule, lists[name]), *words]})

    @cached_property
    def lexicons(self) -> list[Phrases[str]]:
        """The defaults, and apart from them the project's words, which therefore can hide none of them."""
        own = {word: rule.key for rule in self.rules.values() for word in rule.words[len(_words(rule.key)) :]}
        return [default_lexicon(), *([_lexicon(own, {})] if own else [])]

    def finding(self, requirement: Requirement, found: Remark, *, in_criterion: bool = False) -> ReviewFinding:
        rule = self.rules[found.rule]
        name = rule.criteria if in_criterion and rule.criteria else rule.name
        said = {key: _short(str(value)) for key, value in (found.details | {"words": found.words}).items()}
        why = f"“{{words}}” {rule.why}" if rule.why[0].islower() else rule.why
        # Both sides of a contradiction are one finding, so that it is asked and waived once.
        about = sorted({requirement.id, *found.related}) if found.related else [requirement.id, found.words.lower()]
        return ReviewFinding(
            id=digest(name, *about)[:8],
            rule=name,
            dimension=rule.dimension,
            severity=rule.severity,
            words=found.words,
            message=why.format_map(said),
            suggestion="" if rule.ask else rule.suggest.format_map(said),
            question=rule.ask.format_map(said),
            related=list(found.related),
        )


def _words(key: str) -> Sequence[str]:
    return _defaults()[key].words if key in _defaults() else ()


@cache
def default_lexicon() -> Phrases[str]:
    """The key of the rule for each phrase. A set phrase has none, and only hides the words in it."""
    listed = {word: rule.key for rule in _defaults().values() for word in rule.words}
    return _lexicon(listed, dict.fromkeys(data("set_phrases"), ""))


def _lexicon(listed: dict[str, str], set_phrases: dict[str, str]) -> Phrases[str]:
    derived = {form: rule for word, key in listed.items() for form, rule in _forms(word, key)}
    return Phrases(derived | set_phrases | listed)


def _forms(word: str, key: str) -> Iterator[tuple[str, str]]:
    """A name's plural and an adjective's adverb, each with its rule."""
    if key in _ADVERBS and " " not in word:
        yield re.sub("(?<=[bp])le$", "", re.sub("y$", "i", word)) + "ly", _ADVERBS[key]
    elif " " in word or key == "non-verifiable/content":
        yield inflection.pluralize(word), key


def _verbatim(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _short(text: str) -> str:
    return text if len(text) <= _MAX_QUOTED else f"{text[: _MAX_QUOTED - 1].rsplit(' ', 1)[0]}…"


def _invalid(key: str, problem: str) -> InputError:
    return InputError("config_invalid", f"surveyor.yaml: review.{key} {problem}", keys=[f"review.{key}"])
