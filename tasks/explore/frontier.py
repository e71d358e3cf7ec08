"""The addresses that one walk has still to visit, and whether visiting them still pays."""

import heapq
from collections import Counter, deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from .expedition import Expedition
from .places import routed, segments

RECORD = 4
"""The rank of a link into an existing record."""
_COUSIN = 3
_USUAL_DEPTH = 3
_MAX_DEPTH = 10
_MAX_RECORD_PAGES = 4
_MAX_REPEATS = 2  # Pages in one folder that show nothing new, before the rest of the folder is left.
_VISITS_PER_RANK = 4
_RECENT = 20


class _Stop(NamedTuple):
    rank: int
    depth: int
    path: tuple[str, ...]
    has_query: bool
    url: str

    @property
    def folder(self) -> tuple[str, ...]:
        return self.path if self.has_query else self.path[:-1]


class Frontier:
    """Best first, leaving out what promises nothing new. A folder loses rank with each visit, so that a wiki or a
    catalogue cannot use up the whole crawl. A `wide` one goes deeper than usual while that is fruitful.
    """

    def __init__(self, expedition: Expedition, *, wide: bool) -> None:
        self._expedition, self._wide = expedition, wide
        self._queue: list[tuple[tuple[int, int], int, _Stop]] = []
        self._order = count()
        self._owners: dict[tuple[str, ...], str] = {}
        """For a path with one of its earlier parts left out, the first that stood there."""
        self._shapes: set[str | None] = {None}
        self._paths: set[tuple[str, ...]] = set()
        self._visits: Counter[tuple[str, ...]] = Counter()
        self._repeats: Counter[tuple[str, ...]] = Counter()
        self._were_new: deque[bool] = deque(maxlen=_RECENT)

    @property
    def is_fruitful(self) -> bool:
        """Whether most of the recent pages were of a new shape. A calendar or a run of ids soon ends that."""
        return sum(self._were_new) > len(self._were_new) / 2

    def add(self, url: str, rank: int, depth: int) -> None:
        stop = self._stop(url, rank, depth)
        if self._is_cousin(stop.path):
            stop = stop._replace(rank=max(rank, _COUSIN))
        heapq.heappush(self._queue, (self._urgency(stop), next(self._order), stop))

    def saw(self, url: str, shape: str | None) -> None:
        stop = self._stop(url)
        self._visits[stop.folder] += 1
        self._paths.add(stop.path)
        self._repeats[stop.folder] += shape in self._shapes
        self._were_new.append(shape not in self._shapes)
        self._shapes.add(shape)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """A stop only ever loses urgency, so the best is found by putting back those that have lost some."""
        records = 0
        while self._queue:
            urgency, order, stop = heapq.heappop(self._queue)
            if (now := self._urgency(stop)) != urgency:
                heapq.heappush(self._queue, (now, order, stop))
                continue
            records += stop.rank == RECORD
            exhausted = self._repeats[stop.folder] >= _MAX_REPEATS and (stop.depth > 1 or stop.has_query)
            too_deep = stop.depth > (_MAX_DEPTH if self._wide and self.is_fruitful else _USUAL_DEPTH)
            if stop.rank <= 0 or not (exhausted or too_deep or (stop.rank == RECORD and records > _MAX_RECORD_PAGES)):
                yield stop.url, stop.depth

    def _stop(self, url: str, rank: int = 0, depth: int = 0) -> _Stop:
        route = routed(self._expedition, url)
        return _Stop(rank, depth, tuple(segments(route)), bool(urlsplit(route).query), url)

    def _is_cousin(self, path: tuple[str, ...]) -> bool:
        """/shops/north/orders/new promises little after /shops/south/orders/new."""
        firsts = [self._owners.setdefault((*path[:n], "", *path[n + 1 :]), path[n]) for n in range(1, len(path) - 2)]
        return any(first != part and not self._is_kind(part) for first, part in zip(firsts, path[1:], strict=False))

    def _is_kind(self, part: str) -> bool:
        return part.endswith("s") and self._expedition.is_wanted(part)

    def _urgency(self, stop: _Stop) -> tuple[int, int]:
        crowding = self._visits[stop.folder] // _VISITS_PER_RANK if stop.depth > 1 else 0
        again = stop.rank > 0 and stop.path in self._paths  # Only the query is new.
        return stop.rank + crowding + again, stop.depth
