"""A step of a declared use case, such as "olivia invites mateo to the project over HTTP"."""

import re
from dataclasses import dataclass

import inflection

from .words import data_file, stem

MAX_LENGTH = 300


@dataclass(frozen=True)
class Sentence:
    text: str
    actor: str
    action: str
    """create, update, delete, grant, revoke or view; or else the verb itself."""
    record: str
    member: str = ""
    parent: str = ""
    denied: bool = False
    over_http: bool = False


def _data(key: str) -> dict[str, list[str]]:
    return data_file(__file__, "sentences.yaml")[key]


def same_verb(one: str, other: str) -> bool:
    return stem(inflection.singularize(one.lower())) == stem(inflection.singularize(other.lower()))


def action_of(verb: str, *, with_member: bool) -> str:
    verbs = _data("with_member" if with_member else "alone")
    return next((action for action, words in verbs.items() if any(same_verb(verb, w) for w in words)), verb.lower())


def read_sentence(text: str) -> Sentence:
    text = " ".join(text.replace("’", "'").split())
    if len(text) > MAX_LENGTH or not (found := re.fullmatch(str(_data("shape")), text, re.IGNORECASE | re.VERBOSE)):
        raise ValueError(
            "must read like “olivia creates a project”, “olivia invites mateo to the project” "
            "or “mateo cannot see the project”"
        )
    return Sentence(
        text=text.rstrip("."),
        actor=found["actor"],
        action=action_of(found["verb"], with_member=bool(found["member"])),
        record=found["record"].lower(),
        member=found["member"] or "",
        parent=(found["parent"] or "").lower(),
        denied=bool(found["denied"]),
        over_http=bool(found["http"]),
    )
