"""Measures spaCy's dependency parser against Surveyor's own clause parser.

Usage: python scripts/measure_parser.py DATA [MODEL]

DATA holds `user-stories-dalpiaz`, `srs-pure` and `req-markdown`. MODEL is the name or folder of a spaCy model
(conda-forge: spacy-model-en_core_web_sm). docs/figures.md gives the figures, and says what they mean.
"""

import hashlib
import re
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import spacy
import yaml

from surveyor.core.words import stem
from surveyor.tasks.review import clauses, moods
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.english import function_words, verbs_at
from surveyor.tasks.review.grammar import grammar
from surveyor.tasks.review.syntax import Gist, Opening, Parse, parses

HERE = Path(__file__).parent
SAMPLE = 50
ABLE = ("able", "allow", "permit", "unable")
PRONOUNS = ("it", "they", "them", "me")
Token = Any


class Core(NamedTuple):
    """Of a sentence's first main clause. The actor and the object are their head nouns."""

    actor: str = "-"
    mood: str = "-"
    action: str = "-"
    object: str = "-"


def key(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:8]


def corpora(data: Path) -> dict[str, list[str]]:
    def lines(pattern: str) -> list[str]:
        return [line for path in sorted(data.glob(pattern)) for line in path.read_text(errors="replace").splitlines()]

    prose = [re.sub("<[^>]*>", "\n", line) for line in lines("srs-pure/*.xml")]  # One file is not well-formed.
    written = [re.sub(r"^\W*(\d+\.|FR-\d+\W*)|\*", "", line) for line in lines("req-markdown/**/*.md")]
    sentences = [*written, *(one for text in prose for one in re.split(r"(?<=\.)\s+|\n", text))]
    found = {
        "stories": [line for line in lines("user-stories-dalpiaz/*.txt") if line.startswith("As ")],
        "specifications": [one for one in sentences if re.match(r"\s*[A-Z].* (shall|must) .*[^:\s]\s*$", one, re.I)],
    }
    tidy = {name: {" ".join(one.split()) for one in texts if len(one.split()) <= 40} for name, texts in found.items()}
    return {name: sorted(texts, key=key) for name, texts in tidy.items()}


def rewritten(sentence: str) -> str:
    """Both parsers get the same help with the frame of a user story."""
    for pattern, replacement in grammar().rewrites:
        sentence = pattern.replaced(sentence, replacement)
    return sentence.rstrip(".")


# The core of a sentence, by each parser


def head(phrase: str) -> str:
    words = re.findall(r"[\w'-]+|[,(]", phrase.lower())
    start = next((i for i, word in enumerate(words) if word not in function_words() or word in PRONOUNS), None)
    if start is None:
        return "-"
    ends = (i for i in range(start + 1, len(words)) if words[i] in function_words() or words[i] in ",(")
    return words[next(ends, len(words)) - 1]


def core_by_rules(sentence: str) -> Core:
    text = rewritten(sentence)
    if moods.starts_with_a_lead(text):
        text = re.split(r", (?:then )?| then ", text, maxsplit=1, flags=re.IGNORECASE)[-1]
    for end in [*(found.start() for found in re.finditer(", | so that ", text)), len(text)]:
        found = [one for one in parses(text[:end]) if one.gist.can or one.gist.must]
        if found := [one for one in found if one.gist.verb not in ("be", "same")] or found:
            gist = min(found, key=lambda one: (len(one.opening.subject), -len(one.opening.auxiliaries))).gist
            gist = next((one for one in clauses._restated(gist, 1) if one.can), gist)
            actor = "system" if gist.by_system else head(gist.subject.removeprefix("someone"))
            mood = "cannot" if gist.negated else "can" if gist.can else "must"
            return Core(actor, mood, gist.lemma.split()[0], head(gist.rest))
    return Core()


def child(token: Token, *relations: str) -> Token:
    return next((one for one in token.children if one.dep_ in relations), None)


def main_verb(root: Token) -> tuple[Token, Token, bool, bool]:
    """The verb under "able to" and "allow to", its subject, and whether it is an ability and denied."""
    verb, subject, can, negated = root, child(root, "nsubj", "nsubjpass"), False, False
    while True:
        can |= any(one.lower_ in ("can", "may") for one in verb.children) or verb.lemma_ in (*ABLE, "possible")
        negated ^= bool(child(verb, "neg")) or verb.lemma_ == "unable"
        quality = child(verb, "acomp")
        if quality is not None and quality.lemma_ in (*ABLE, "possible"):
            can, negated = True, negated ^ (quality.lemma_ == "unable")
            below = child(quality, "xcomp") or child(verb, "xcomp", "advcl")
            subject = None if quality.lemma_ == "possible" else subject
        else:
            below = child(verb, "xcomp", "ccomp") if verb.lemma_ in ABLE else None
        if below is None:
            return verb, subject, can, negated
        verb, subject = below, child(below, "nsubj", "nsubjpass") or child(verb, "dobj") or subject


def core_by_spacy(nlp: Any, sentence: str) -> Core:
    text = re.sub(r"\b(WHEN|THEN|SHALL|MUST|IF|THE|WHILE|WHERE|NOT|AND)\b", lambda w: w[0].lower(), rewritten(sentence))
    verb, subject, can, negated = main_verb(next(nlp(text).sents).root)
    target = child(verb, "dobj", "attr") or (child(phrase, "pobj") if (phrase := child(verb, "prep")) else None)
    if child(verb, "auxpass"):
        subject, target = (child(agent, "pobj") if (agent := child(verb, "agent")) else None), subject
    actor, thing = ("-" if one is None else one.lower_ for one in (subject, target))
    return Core(actor, "cannot" if negated else "can" if can else "must", verb.lemma_.lower(), thing)


# spaCy in the place of the clause parser, under the same frames


def spacy_parses(nlp: Any, clause: str) -> Iterator[Parse]:
    doc = nlp(clause)
    verb, subject, can, negated = main_verb(next(doc.sents).root)
    written = doc[: subject.right_edge.i + 1].text if subject is not None and subject.i < verb.i else ""
    auxiliaries = doc[subject.right_edge.i + 1 if written else 0 : verb.i].text
    who, rest, passive = written, doc[verb.i + 1 :].text, bool(child(verb, "auxpass"))
    if passive:
        agent = child(verb, "agent")
        by = doc[agent.i : agent.right_edge.i + 1].text if agent is not None else ""
        who, rest = by[len("by ") :], " ".join(f"{written} {rest.replace(by, '')}".split())
    by_system = who.lower() in ("the system", "the application", "the app", "this")
    words = [verb.lemma_.lower(), *rest.split()]
    known = [(one.group, one.lemma, places) for one, places in verbs_at([word.lower() for word in words], 0)]
    gist = Gist("" if by_system else who, "", "", "", can, bool(re.search("shall|must|should", auxiliaries)), negated)
    for group, lemma, places in known or [("other", words[0], range(1, len(words)))]:
        one = replace(gist, verb=group, lemma=lemma, rest=" ".join(words[i] for i in places), by_system=by_system)
        yield Parse(one, Opening(written, auxiliaries, verb.text, negated=negated), passive, verb.tag_ != "VBG")


def read_in_full(sentences: list[str], parser: Callable[[str], tuple[Parse, ...]] = parses) -> str:
    """A guessed verb does not count. Restatements are made in the grammar's own words, and keep its parser."""
    restated = clauses._restated

    def with_own_parser(gist: Gist, depth: int) -> tuple[Gist, ...]:
        with patch.object(clauses, "parses", parses):
            return restated(gist, depth)

    for cached in (clauses.readings, moods._acts_in):
        cached.cache_clear()
    started = time.process_time()
    with patch.object(clauses, "parses", parser), patch.object(clauses, "_restated", with_own_parser):
        read = sum(not left and all(c.kind != "act" for c in claims) for claims, left in map(read_claims, sentences))
    return f"{read}/{len(sentences)} ({1000 * (time.process_time() - started) / len(sentences):.0f} ms)"


def score(found: list[Core], truth: list[Core]) -> str:
    right = [[stem(a) == stem(b) for a, b in zip(*pair, strict=True)] for pair in zip(found, truth, strict=True)]
    parts = [f"{name} {sum(column)}" for name, column in zip(Core._fields, zip(*right, strict=True), strict=True)]
    return f"{', '.join(parts)}, all four {sum(map(all, right))} of {len(truth)}"


def main(data: str, model: str = "en_core_web_sm") -> None:
    nlp = spacy.load(model, exclude=["ner"])
    labels = yaml.safe_load((HERE / "parser_labels.yaml").read_text())
    by_spacy = cache(lambda clause: tuple(spacy_parses(nlp, clause)))
    texts = corpora(Path(data))
    for name, sentences in texts.items():
        sample = [one for one in sentences[:SAMPLE] if key(one) in labels]
        truth = [Core(*labels[key(one)].split()) for one in sample]
        print(f"{name}\n  rules: {score([core_by_rules(one) for one in sample], truth)}")
        print(f"  spaCy: {score([core_by_spacy(nlp, one) for one in sample], truth)}")
        print(f"  read in full by the rules, of all: {read_in_full(sentences)}")
    suite = yaml.safe_load((HERE.parent / "tests/tasks/review/sentences.yaml").read_text())
    samples = {name: sentences[:SAMPLE] for name, sentences in texts.items()} | {"suite": list(suite["read"])[::3]}
    for name, sentences in samples.items():
        print(f"{name}, read in full\n  rules: {read_in_full(sentences)}\n  spaCy: {read_in_full(sentences, by_spacy)}")
        print(f"  both: {read_in_full(sentences, lambda clause: parses(clause) + by_spacy(clause))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
