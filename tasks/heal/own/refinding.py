"""Finding a lost control again among those that are new on its page."""

import re

from ....core.elements import Element
from ....core.moves import Target
from ....core.rulings import Ruling
from ....core.sightings import Candidate, Miss
from ....core.words import has_phrase, mentions
from ..matching import Match, match, rank
from ..matching.likeness import leads_alike
from ..matching.wording import contrary
from .stops import Stop

_MAX_CHOICES = 4


def refind(miss: Miss, ruling: Ruling | None, avoid: list[str]) -> tuple[Target, str] | None:
    """The control's new locator, and why it is taken for the old. None if nothing here stands for it."""
    wanted = miss.was or _described(miss.target)
    candidates = [one for one in miss.candidates if not _is_risky(one.element, wanted, avoid)]
    if ruling and (picked := next((one for one in candidates if _said(one) == ruling.meaning), None)):
        return picked.target, f"A person has decided that {ruling.meaning}."
    elements = [one.element for one in candidates]
    found = match(wanted, elements)
    heirs = [one for one in candidates if miss.was and _may_succeed(one.element, wanted)]
    if isinstance(found, Match):
        chosen, reason = candidates[found.index], found.reason
    elif found.obstacle == "ambiguous":
        likest = sorted(index for index, _ in rank(wanted, elements)[:_MAX_CHOICES])
        raise Stop("ambiguous", found.reason, ("defect",), [_said(candidates[index]) for index in likest])
    elif len(heirs) == 1:
        chosen, reason = heirs[0], f"The {wanted} is gone, and the {heirs[0].element} is the only new one of its kind."
    elif len({one.element.wording for one in heirs}) == 1:
        reason = f"The {wanted} is gone, and {len(heirs)} controls, each a {heirs[0].element}, have come."
        raise Stop("ambiguous", reason, ("defect",), [_said(one) for one in heirs[:_MAX_CHOICES]])
    else:
        return None
    if chosen.target.frames != miss.target.frames:
        raise Stop("frame", f"The {chosen.element} is now behind a frame boundary, which no repair crosses.")
    return chosen.target, reason


def _described(target: Target) -> Element:
    """From the locator alone, for a control that was never sighted."""
    if target.by == "css":
        own_id, field = re.search(r"#([\w-]+)", target.value), re.search(r'\[name="(.*?)"', target.value)
        return Element(
            name=target.words,
            id=own_id[1] if own_id else "",
            field_name=field[1] if field else "",
            classes=re.findall(r"\.([\w-]+)", target.value),
        )
    return Element(role=target.value, name=target.words or target.name)


def _is_risky(element: Element, wanted: Element, avoid: list[str]) -> bool:
    """A trial would press it. What exploration leaves alone is left alone here too, unless it leads where the test
    has always gone.
    """
    said = element.wording
    leaves = mentions(said, "sign_out") and not mentions(wanted.wording, "sign_out")
    return leaves or (mentions(said, "avoid") and not leads_alike(wanted, element)) or has_phrase(said, avoid)


def _may_succeed(new: Element, old: Element) -> bool:
    """A button may be given any words. A field in other words and under another name is another field."""
    return new.role == old.role == "button" and new.type == old.type and not contrary(old.wording, new.wording)


def _said(candidate: Candidate) -> str:
    target = candidate.target
    which = f"number {target.nth + 1}" if target.nth is not None else f"`{target.value}`" * (target.by == "css")
    return f"it is the {candidate.element} {which}".rstrip()
