"""What the requirements as a whole leave unsaid: what happens on a failure, and at an edge."""

from collections.abc import Iterator, Sequence

from .passage import Passage
from .prose import gist, quoted, sense, senses, tokens_of
from .rulebook import Remark, Rule, Rulebook, remark

_REFUSALS = ("rejects", "create_flawed")


def gaps(passages: Sequence[Passage], book: Rulebook) -> Iterator[tuple[Passage, Remark]]:
    for rule in book.rules.values():
        if rule.unless and rule.verbs:
            yield from _unanswered(rule, passages)
    yield from _unchecked_input([passage for passage in passages if passage.is_whole])


def _unanswered(rule: Rule, passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    one_act = "/" in rule.key  # Its verbs are other words for one thing.
    settled = {
        one_act or verb
        for passage in passages
        if senses(rule.unless) & {*passage.senses}
        for _, _, verb in rule.acts.within(passage.senses)
    }
    for passage in passages:
        for one in passage.statements:
            span = one.sentence.tokens[one.verb_at : one.verb_at + 2]
            found = rule.acts.at([sense(token.word) for token in span], 0) if span and not one.negated else None
            if found and (one_act or found[1]) not in settled:
                settled.add(one_act or found[1])
                yield passage, remark(rule.key, quoted(passage.text, span[: found[0]]))


def _unchecked_input(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    """A record that is made from fields, and of which nothing is ever refused."""
    settled = {
        word
        for passage in passages
        if any(claim.kind in _REFUSALS for claim in passage.requirement.claims)
        or senses("failures") & {*passage.senses}
        for word in passage.senses
    }
    for passage in passages:
        for claim in passage.requirement.claims:
            thing = claim.slots.get("entity", "")
            head = gist(tokens_of(thing))[-1:]
            if (
                (claim.kind, claim.mood) == ("create", "can")
                and "fields" in claim.slots
                and head
                and head[0] not in settled
            ):
                settled.add(head[0])
                yield passage, remark("missing-negative-case/input", claim.slots["fields"], thing=thing)
