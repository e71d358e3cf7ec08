"""Sensitive acts that anybody may do, and secrets that nothing protects."""

from collections.abc import Iterator, Sequence

from .passage import Passage
from .prose import among, is_content, quoted, sense, senses
from .rulebook import Remark, Rulebook, remark
from .statements import Statement, is_denied


def missing_roles(passage: Passage, book: Rulebook, *, has_roles: bool) -> Iterator[Remark]:
    """Where the requirements know no role but the user, "a user" says all there is to say."""
    for one in passage.statements:
        if one.mood != "can" or one.negated or not book["missing-role"].acts.at([sense(one.verb)], 0):
            continue
        own = {"own", "their", "my", "his", "her"} & {token.word for token in (*one.subject, *one.rest)}
        restricted = one.condition or any(token.word in ("by", "only") for token in one.rest)
        if not (own or restricted) and (one.passive or not one.subject or (has_roles and _is_anybody(one))):
            yield remark("missing-role", one.sentence.quote(one.verb_at, one.verb_at + 1), act=one.words)


def _is_anybody(one: Statement) -> bool:
    named = [sense(token.word) for token in one.subject if token.word not in among("determiners")]
    return len(named) == 1 and named[0] in senses("anybody", "everybody")


def names_a_role(passage: Passage) -> bool:
    acting = (one for one in passage.statements if one.mood == "can" and one.subject and not one.passive)
    return any(
        not _is_anybody(one) and one.subject[-1].word.rstrip("s").endswith(("er", "or", "admin", "ist"))
        for one in acting
    )


def unprotected_secrets(passages: Sequence[Passage], book: Rulebook) -> Iterator[tuple[Passage, Remark]]:
    """Once for each kind of secret, since one requirement can protect it for all."""
    rule = book["unprotected-secret"]
    settled = {
        secret
        for passage in passages
        if senses("safeguards") & {*passage.senses}
        for _, _, secret in rule.things.within(passage.senses)
    }
    for passage in passages:
        for one in passage.statements:
            if one.negated or is_denied(one.sentence, one.verb_at) or not rule.acts.at([sense(one.verb)], 0):
                continue
            if one.rest and one.rest[0].word in ("in", "out", "on", "into") and not one.passive:  # "Log in"
                continue
            handled = one.subject if one.passive else one.rest
            for start, end, secret in rule.things.within([sense(token.word) for token in handled]):
                is_head = end == len(handled) or not is_content(handled[end].word)  # Not "a password reset link"
                if is_head and start < 5 and secret not in settled:
                    settled.add(secret)
                    yield passage, remark(rule.key, quoted(passage.text, handled[start:end]))
