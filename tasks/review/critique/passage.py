"""One text under review: a requirement, or one of its acceptance criteria."""

from dataclasses import dataclass
from functools import cached_property

from ....core.requirements import Requirement
from .prose import Sentence, Token, sense, sentences
from .statements import Statement, Story, statements, story_in


@dataclass(frozen=True)
class Passage:
    requirement: Requirement
    text: str
    is_criterion: bool
    is_whole: bool = False
    """Whether it stands for the requirement, and is not one of the criteria within it."""

    @property
    def is_read(self) -> bool:
        """Whether the requirement's claims say all that this text says, and no more."""
        own = self.requirement
        return self.is_whole and bool(own.claims) and not own.leftover and not own.criteria

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences(self.text)

    @cached_property
    def statements(self) -> list[Statement]:
        return [one for sentence in self.sentences for one in statements(sentence)]

    @cached_property
    def story(self) -> Story | None:
        return None if self.is_criterion else next(filter(None, map(story_in, self.sentences[:2])), None)

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence.tokens]

    @cached_property
    def senses(self) -> list[str]:
        return [sense(token.word) for token in self.tokens]

    def is_reason(self, token: Token) -> bool:
        """A story's reason may be as vague as life is."""
        reason = self.story.reason if self.story else ()
        return bool(reason) and reason[0].start <= token.start < reason[-1].end


def passages(requirement: Requirement) -> list[Passage]:
    own = Passage(requirement, requirement.statement, requirement.kind in ("criterion", "scenario"), is_whole=True)
    return [own, *(Passage(requirement, criterion, True) for criterion in requirement.criteria)]
