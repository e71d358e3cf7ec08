"""Between a step of a locator and an element: whether the one finds the other, and the ways to write one that does."""

import re
from collections.abc import Iterator

from ....core.elements import Element
from ..matching.wording import agreement, without_markup
from .selectors import Part, parts_of, with_part
from .watching import Pattern, Step, vocabulary

_GENERATED = re.compile(r"\d{3}|[:«]|^(?:css|sc|jsx)-")


def finds(step: Step, element: Element, test_id_attribute: str) -> bool:
    """As Playwright would, near enough to choose by. Only a run of the test settles it."""
    if step.method == "locator":
        return any(part.is_of(element) for part in parts_of(str(step.subject), test_id_attribute)[-1:])
    if step.method == "get_by_test_id":
        return step.subject == element.test_id
    if step.method == "get_by_role" and (element.role != step.subject or element.hidden):
        return False
    if step.method == "get_by_label" and element.role not in vocabulary("fields"):
        return False
    said, words = getattr(element, vocabulary("finders")[step.method]), step.words
    if isinstance(words, Pattern):
        try:
            return bool(re.search(words.source, said, re.IGNORECASE * words.ignores_case))
        except re.error:  # It may be JavaScript's.
            return False
    words = " ".join(str(words or "").split())
    return words == said if step.options.get("exact") and words else words.casefold() in said.casefold()


def innermost(elements: list[Element]) -> list[Element]:
    """Without those that only wrap another with the same text."""
    inner = {(tuple(one.frames), one.xpath.rpartition("/")[0], one.text) for one in elements}
    return [one for one in elements if (tuple(one.frames), one.xpath, one.text) not in inner]


def reworded(step: Step, element: Element) -> Iterator[Step]:
    """The same finder with other arguments, the least change first."""
    key = vocabulary("finders")[step.method]
    if not key:
        return
    said = getattr(element, key)
    if step.method == "get_by_role":
        step = step.model_copy(update={"subject": element.role})
        named = step.model_copy(update={"options": step.options | {"name": said}})
    else:
        named = step.model_copy(update={"subject": said})
    ways = [step, named] if said else [step]
    yield from ways
    if key != "test_id":
        yield from (way.model_copy(update={"options": way.options | {"exact": True}}) for way in ways)


def renamed(step: Step, part: Part, element: Element) -> Iterator[Step]:
    """The same selector with one of the element's own names in place of the stale one."""
    names = [(key, getattr(element, key)) for key in dict.fromkeys([part.key, "id"]) if key != "classes"]
    likeness = {
        (key, name): agreement(without_markup(part.value), without_markup(name))
        for key, name in [*names, *(("classes", name) for name in element.classes)]
    }
    for key, name in sorted(likeness, key=lambda pair: -likeness[pair]):
        is_fit = likeness[key, name] or (key != "classes" and not _GENERATED.search(name))
        if is_fit and (selector := with_part(str(step.subject), part, key, name)):
            yield step.model_copy(update={"subject": selector})


def afresh(element: Element, *, by_words: bool) -> Iterator[Step]:
    """Other finders, in the order that Playwright's guide prefers them."""
    if element.role and element.name and (by_words or element.role in vocabulary("fields")):
        step = Step(method="get_by_role", subject=element.role, options={"name": element.name})
        yield from (step, step.model_copy(update={"options": step.options | {"exact": True}}))
    if element.test_id:
        yield Step(method="get_by_test_id", subject=element.test_id)
    if re.fullmatch(r"[A-Za-z_][\w-]*", element.id) and not _GENERATED.search(element.id):
        yield Step(method="locator", subject=f"#{element.id}")
    if re.fullmatch(r"[\w-]+", element.field_name):
        yield Step(method="locator", subject=f"[name={element.field_name}]")
