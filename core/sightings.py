"""How each control looked while the tests could find it, and what a page held when they could not."""

from collections.abc import Iterable

from .elements import Element
from .moves import Target
from .record import Record, Stored, digest


def key_of(target: Target) -> str:
    return digest(target.model_dump_json(exclude={"words"}, exclude_defaults=True))[:10]


class Sighting(Record):
    target: str
    """The key of the locator that found it."""
    screen: str
    """The page's path, with a star for each id."""
    element: Element
    peers: str
    """A short hash for each other control there. One that stood beside it then cannot be what it has become."""


class Sightings(Stored):
    file = "sightings.json"
    made_by = "automate"

    sightings: list[Sighting] = []

    def of(self, target: Target, screen: str) -> Sighting | None:
        """From this screen if there is one, since the screen may have moved."""
        key = key_of(target)
        found = [sighting for sighting in self.sightings if sighting.target == key]
        return next((sighting for sighting in found if sighting.screen == screen), found[0] if found else None)

    def with_(self, seen: Iterable[Sighting], targets: Iterable[Target], *, renew: bool) -> "Sightings":
        """Only those of `targets` are kept. Without `renew`, what is on record stands, so that the file does too."""
        ordered = [*self.sightings, *seen] if renew else [*seen, *self.sightings]
        keys = set(map(key_of, targets))
        latest = {(one.target, one.screen): one for one in ordered if one.target in keys}
        return Sightings(sightings=[latest[key] for key in sorted(latest)])


class Candidate(Record):
    element: Element
    target: Target


class Miss(Record):
    """A locator found nothing, or several things."""

    target: Target
    found: int
    was: Element | None
    """None if it has never been sighted."""
    newcomers: list[str]
    """The controls on the page that were not there beside it before."""
    candidates: list[Candidate]
    """Those of them that are used as it was; or the several that it found."""


class Watch(Record):
    """What Surveyor's own runs of the suite are to look out for."""

    targets: list[Target]
    known: Sightings
    sighting: bool = False
    """Whether to take new sightings."""
