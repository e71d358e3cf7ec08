"""What the rules that settle a claim have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from ....core.requirements import Claim, Mood
from .vocabulary import Thing, Vocabulary

REFUSALS = ("rejects_it", "error", "denied")
PRONOUNS = ("", "it", "them")
ENDED_BY_A_BUTTON = ("create", "update", "delete", "assign", "set_state", "copy", "cancel")
ACTIONS = (
    "create", "view", "update", "delete", "set_state", "assign", "grant", "revoke", "search", "filter_by", "download",
    "upload", "bulk", "sorted", "open", "act",
)  # fmt: skip


@dataclass(frozen=True)
class Around:
    """The rest of the sentence, and the application."""

    words: Vocabulary
    before: list[Claim]
    after: list[Claim]

    @property
    def outcome(self) -> str:
        return self.after[0].kind if self.after else ""

    @property
    def action(self) -> str:
        return next((claim.kind for claim in reversed(self.before) if claim.mood != "then"), "")

    def spoken_of(self) -> list[Thing]:
        things = (self.words.find_thing(claim.slots.get("entity", "")) for claim in self.before)
        return [thing for thing in things if thing]

    def same_kind(self, one: str, other: str) -> bool:
        first, second = self.thing(one), self.thing(other)
        return bool(first and second and first.entity is second.entity)

    def thing(self, phrase: str) -> Thing | None:
        return self.words.find_thing(phrase, next((thing.entity for thing in reversed(self.spoken_of())), None))


Rule = Callable[[Claim, Around], Claim | list[Claim]]
"""Claims that are given in place of one are settled from the start, so the rule must not apply to them again."""


class Rules(list[tuple[tuple[str, ...], Rule]]):
    """A decorator that collects rules, each with the kinds of claim that it may change."""

    def __call__(self, *kinds: str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.append((kinds, rule))
            return rule

        return register


def recast(claim: Claim, kind: str = "", **renamed: str) -> Claim:
    """A slot that is renamed to nothing is dropped."""
    slots = {new: words for name, words in claim.slots.items() if (new := renamed.get(name, name))}
    return claim.model_copy(update={"kind": kind or claim.kind, "slots": slots})


def amended(claim: Claim, **slots: str) -> Claim:
    return claim.model_copy(update={"slots": claim.slots | slots})


def in_mood(claim: Claim, mood: Mood, actor: str | None = None) -> Claim:
    return claim.model_copy(update={"mood": mood, "actor": claim.actor if actor is None else actor})


def implied(claim: Claim, kind: str, **slots: str) -> Claim:
    """An action that a claim takes for granted."""
    return Claim(words=claim.words, kind=kind, mood="when", actor="someone", slots=slots)


def checked(claim: Claim) -> Claim:
    """An outcome whose check is written with the action before it."""
    return Claim(words=claim.words, kind="checked", mood="then")
