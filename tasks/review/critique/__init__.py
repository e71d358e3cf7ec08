"""What a careful reviewer would say about each requirement, and about all of them together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from ....core.requirements import Requirement, ReviewConfig, ReviewFinding, Severity
from ..claims import MAX_CHARACTERS
from ..language import other_language
from .contradictions import contradictions
from .duplicates import duplicates
from .gaps import gaps
from .passage import Passage, passages
from .project import own_rules, tags
from .pronouns import pronouns
from .prose import among
from .references import references
from .rulebook import Remark, Rulebook, remark
from .safety import missing_roles, names_a_role, unprotected_secrets
from .shape import shape
from .stories import Custom, criteria_as_a_set, incomplete_criterion, invest
from .wording import wording

__all__ = ["critique"]

Found = Iterator[tuple[Passage, Remark]]


def critique(requirements: Sequence[Requirement], same_id: Mapping[str, Requirement], config: ReviewConfig) -> None:
    """Gives each requirement its findings, the gravest first, and its tags. Its claims must have been read."""
    book = Rulebook(config)
    findings: dict[str, dict[str, ReviewFinding]] = defaultdict(dict)
    for passage, found in _remarks(requirements, same_id, book):
        finding = book.finding(passage.requirement, found, in_criterion=passage.is_criterion)
        findings[passage.requirement.id].setdefault(finding.id, finding)
    for one in requirements:
        one.findings = sorted(findings[one.id].values(), key=lambda found: get_args(Severity).index(found.severity))


def _remarks(requirements: Sequence[Requirement], same_id: Mapping[str, Requirement], book: Rulebook) -> Found:
    every, english = [], []
    for requirement in requirements:
        own, *criteria = passages(requirement)
        requirement.tags = tags([own, *criteria], book)
        every += [own, *criteria]
        yield from own_rules([own, *criteria], book)
        if first := same_id.get(requirement.id):
            yield own, remark("duplicate-id", first.id, source=first.source, id=requirement.id)
        if language := other_language(requirement.text[:MAX_CHARACTERS]):
            yield own, remark("other-language", requirement.text, language=language)
        else:
            english += [own, *criteria]
    yield from references(every)
    yield from _one_by_one(english, book)
    binding = [passage for passage in english if passage.requirement.status.lower() not in among("withdrawn")]
    yield from contradictions(binding)
    yield from duplicates([passage for passage in binding if passage.is_whole])
    yield from unprotected_secrets(binding, book)
    yield from gaps(binding, book)


def _one_by_one(every: Sequence[Passage], book: Rulebook) -> Found:
    criteria: dict[str, list[Passage]] = defaultdict(list)
    for passage in (passage for passage in every if passage.is_criterion):
        criteria[passage.requirement.parent if passage.is_whole else passage.requirement.id].append(passage)
    parents = {passage.requirement.parent for passage in every}
    stories = {passage.requirement.id: passage.story for passage in every if passage.story}
    custom = Custom(
        reasons=2 * sum(bool(story.reason) for story in stories.values()) > len(stories),
        criteria=2 * sum(name in criteria for name in stories) >= len(stories),
    )
    has_roles = any(map(names_a_role, every))
    for passage in every:
        own = passage.requirement
        found = [*wording(passage, book), *pronouns(passage), *incomplete_criterion(passage)]
        if not (passage.is_criterion and (own.parent in stories or own.id in stories)):  # The story names the role.
            found += missing_roles(passage, book, has_roles=has_roles)
        if passage.is_whole:
            found += shape(passage, has_parts=own.id in parents or bool(own.criteria))
            found += criteria_as_a_set(passage, criteria.get(own.id, ()))
        if passage.story:
            found += invest(passage, passage.story, criteria.get(own.id, ()), custom, book)
        yield from ((passage, one) for one in found)
