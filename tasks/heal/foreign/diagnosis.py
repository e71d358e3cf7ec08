"""From a locator that failed, and the page as it then was, to the element that was meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ....core.elements import Element
from ..matching import NoMatch, match
from ..matching.wording import letters, without_markup
from .selectors import Part, parts_of
from .steps import afresh, finds, innermost, renamed, reworded
from .watching import Pattern, Refusal, Step, Use, vocabulary

_ONE_ELEMENT = re.compile(r"""(?:css=|xpath=)?(?://)?[\w*]*(?:[#.][\w-]+|\[[^\]]+\]|:[\w-]+\(".*"\))|text=[^>]+""")


@dataclass(frozen=True)
class Diagnosis:
    ways: list[Step]
    """What could stand in place of the step that failed, the least change first."""
    reason: str


def diagnose(use: Use, fault: int, remembered: Element | None, typed: set[str]) -> Diagnosis | Refusal:
    """`remembered` is what the locator found when the test last passed, and `typed` is the test's own data."""
    step = use.steps[fault]
    if step.method in ("frame_locator", "content_frame"):
        return Refusal("frame", "The frame itself is not found.")
    if step.method not in vocabulary("finders") or step.subject is None:
        obstacle = "removed" if use.is_empty else "ambiguous"
        return Refusal(obstacle, "That step picks among elements by data or by position, and is never changed.")
    if use.is_empty and any(data.strip() and data.strip() == step.words for data in typed):
        return Refusal("not_a_locator", "It looks for what the test itself entered.")
    return _Search(use, fault, remembered).result()


@dataclass(frozen=True)
class _Search:
    use: Use
    fault: int
    remembered: Element | None

    def result(self) -> Diagnosis | Refusal:
        if self.use.is_empty and self._asserts_words:
            return Refusal("meaning", "Its words are what the test asserts, so it is not pointed at others.")
        if not self._wanted:
            return Refusal("removed", "Nothing in it says which element is meant, and none is remembered for it.")
        if refusal := self._out_of_reach():
            return refusal
        candidates = [one for one in self._scene if not one.hidden and self._could_serve(one)]
        if self._allows_many:  # Those that one locator would find are one candidate.
            candidates = list({str(next(self._ways(one), id(one))): one for one in candidates}.values())
        found = match(self._wanted, candidates)
        if isinstance(found, NoMatch):
            return Refusal(found.obstacle if self.use.is_empty else "ambiguous", found.reason)
        element = candidates[found.index]
        if element.frames:
            return Refusal("frame", f"The {element} is inside a frame, and a repair does not cross into one.")
        if refusal := self._too_loose(element):
            return refusal
        if ways := [way for way in self._ways(element) if str(way) != str(self._step) and self._singles(way, element)]:
            return Diagnosis(ways, found.reason)
        return Refusal("ambiguous", f"{found.reason} But no locator finds that one alone.")

    @property
    def _step(self) -> Step:
        return self.use.steps[self.fault]

    @property
    def _is_last(self) -> bool:
        return all(step.method not in vocabulary("finders") for step in self.use.steps[self.fault + 1 :])

    @property
    def _allows_many(self) -> bool:
        return self.use.takes_many or self.fault < len(self.use.steps) - 1

    @cached_property
    def _scene(self) -> list[Element]:
        seen = self.use.scene if self.use.is_empty else self.use.found
        return innermost(seen) if self._wanted_text else seen

    @cached_property
    def _parts(self) -> list[Part]:
        return parts_of(str(self._step.subject), self.use.test_id_attribute) if self._step.method == "locator" else []

    @cached_property
    def _stale(self) -> Part | None:
        """The one name in a selector that nothing on the page has."""
        on_page = [one for one in self.use.scene if not one.frames]
        stale = [part for part in self._parts if not any(map(part.is_of, on_page))]
        return stale[0] if self.use.is_empty and len(stale) == 1 else None

    @property
    def _wanted_text(self) -> bool:
        return self._step.method == "get_by_text" or any(part.key == "text" and not part.tag for part in self._parts)

    @property
    def _asserts_words(self) -> bool:
        has_words = self._step.words is not None or any(part.is_words for part in self._parts)
        is_text = self._step.method in ("get_by_text", "locator")
        return has_words and (self.use.is_about_presence or (is_text and not self.use.is_action))

    @cached_property
    def _recalled(self) -> Element | None:
        """What is remembered is the whole locator's element, and no guide to a container's."""
        is_its_own = self.remembered and self._is_last and (not self._stale or self._stale.is_of(self.remembered))
        return self.remembered if is_its_own else None

    @cached_property
    def _wanted(self) -> Element | None:
        step, part = self._step, self._stale
        if self._recalled:
            return self._recalled
        if part:
            value = part.value.split() if part.key == "classes" else part.value
            return Element.model_validate({"tag": part.tag, part.key: value})
        words = step.subject if step.method == "get_by_test_id" else step.words
        if not words:
            return None
        plain = re.sub(r"\\\w|\W", " ", words.source).strip() if isinstance(words, Pattern) else str(words)
        role = step.subject if step.method == "get_by_role" else ""
        return Element.model_validate({"role": role, vocabulary("finders")[step.method]: plain})

    def _finds(self, step: Step, element: Element) -> bool:
        return finds(step, element, self.use.test_id_attribute)

    def _out_of_reach(self) -> Refusal | None:
        """The very element that is asked for may be there, and then no other will do."""
        for one in self._scene if self.use.is_empty else []:
            if self._finds(self._step, one.model_copy(update={"hidden": False})):
                if one.frames:
                    return Refusal("frame", f"The {one} is inside a frame, and a repair does not cross into one.")
                if one.hidden and self._step.method == "get_by_role":
                    return Refusal("not_a_locator", f"The {one} is on the page, but hidden.")
        return None

    def _could_serve(self, element: Element) -> bool:
        if self._step.method in ("get_by_label", "get_by_placeholder"):
            return element.role in vocabulary("fields")
        if self._is_last and self.use.verb in [*vocabulary("types", "ticks"), "select_option"]:
            return element.role in vocabulary("fields")
        return True

    def _too_loose(self, element: Element) -> Refusal | None:
        """Where the locator is all that is asserted, or finds several, a likeness is not enough."""
        wanted = self._wanted or Element()
        has_same_words = bool(wanted.wording) and letters(wanted.wording) == letters(element.wording)
        if not self.use.is_empty and not has_same_words:
            return Refusal("ambiguous", "None of them has exactly the words that it asks for.")
        if self.use.is_empty and self.use.is_about_presence and self._is_last and not has_same_words:
            old = self._stale.value if self._stale else str(self._step.subject)
            names = [element.id, element.test_id, element.field_name, *element.classes]
            if letters(without_markup(old)) not in [letters(without_markup(name)) for name in names if name]:
                return Refusal("meaning", f"The test asserts that it is there, and the {element} is only like it.")
        return None

    def _ways(self, element: Element) -> Iterator[Step]:
        yield from reworded(self._step, element)
        if self._stale:
            yield from renamed(self._step, self._stale, element)
        has_options = any(key not in ("name", "exact") for key in self._step.options)
        is_whole = self._step.method != "locator" or self._recalled or _ONE_ELEMENT.fullmatch(str(self._step.subject))
        if is_whole and not has_options:
            yield from afresh(element, by_words=self.use.is_action)

    def _singles(self, way: Step, element: Element) -> bool:
        """Whether it finds the element, and none that it should not."""
        if way.method == "locator" and not _ONE_ELEMENT.fullmatch(str(way.subject)):
            return True
        found = [one for one in self._scene if not one.frames and self._finds(way, one)]
        if way.method == "get_by_text" or self._wanted_text:  # An ancestor holds the words too, and is not found.
            found = [one for one in found if not any(inner.xpath.startswith(f"{one.xpath}/") for inner in found)]
        if self._allows_many:
            return element in found and (way.words is None or all(one.wording == element.wording for one in found))
        return found == [element]
