"""Import cycles."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

Graph = Mapping[str, set[str]]


def cycles_in(graph: Graph) -> dict[str, list[str]]:
    """For each module that is part of a cycle, the shortest way from it back to itself."""
    tangled = _never_ready(graph)
    return {start: way for start in sorted(tangled) if (way := _way_back(graph, tangled, start))}


def _never_ready(graph: Graph) -> set[str]:
    """The modules in a cycle, and those that import one. Most projects have none, and are spared the search."""
    sorter, left = TopologicalSorter(graph), set(graph)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        left.difference_update(ready)
    return left


def _way_back(graph: Graph, among: set[str], start: str) -> list[str]:
    came_from, queue = dict[str, str](), deque([start])
    while queue and start not in came_from:
        for other in sorted(graph[module := queue.popleft()] & among):
            if other not in came_from:
                came_from[other] = module
                queue.append(other)
    if start not in came_from:
        return []
    way = [came_from[start], start]
    while way[0] != start:
        way.insert(0, came_from[way[0]])
    return way
