"""A project's own tags and rules."""

from collections.abc import Iterator, Sequence

from .passage import Passage
from .prose import quoted
from .rulebook import Remark, Rulebook, remark


def tags(parts: Sequence[Passage], book: Rulebook) -> list[str]:
    """The author's own, and then those that a requirement's words earn."""
    earned = (tag for tag, words in book.tags.items() if any(any(words.within(part.senses)) for part in parts))
    return list(dict.fromkeys([*parts[0].requirement.tags, *earned]))


def own_rules(parts: Sequence[Passage], book: Rulebook) -> Iterator[tuple[Passage, Remark]]:
    whole = parts[0]
    carried = {tag.lstrip("@").lower() for tag in whole.requirement.tags}
    for rule, words, unless in book.own:
        if rule.tag and rule.tag.lstrip("@").lower() not in carried:
            continue
        if any(any(unless.within(part.senses)) for part in parts):
            continue
        for part in parts:
            for start, end, _ in words.within(part.senses):
                yield part, remark(rule.rule, quoted(part.text, part.tokens[start:end]))
        if not rule.words:
            yield whole, remark(rule.rule, whole.text)
