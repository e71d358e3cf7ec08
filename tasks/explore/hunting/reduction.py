"""Shrinking a trail to the fewest and plainest steps that still show its fault.

Each round tries candidates that are strictly smaller than the best so far, and starts over from the first
that shows the fault. So it ends, and what it ends with cannot lose any one step or awkward value. No candidate is
played twice.
"""

from collections.abc import Callable, Iterator

from ....core.findings import Act, Step, Trail

Shows = Callable[[Trail], Trail | None]
"""Plays a trail, and gives as much of it as was needed to meet the fault."""
_WAYS_IN = ("open", "try_address", "visit")


def reduce(trail: Trail, shows: Shows) -> Iterator[Trail]:
    """Each improvement as it is found, so that the caller can stop at any time with the best so far."""
    tried: set[str] = set()
    while True:
        for candidate in (*_with_fewer_steps(trail), *_with_plainer_acts(trail)):
            if (name := candidate.model_dump_json()) not in tried and _can_start(candidate):
                tried.add(name)
                if shorter := shows(candidate):
                    yield (trail := shorter)
                    break
        else:
            return


def _can_start(trail: Trail) -> bool:
    return next((act.do for act in trail.acts if act.do not in ("resize", "afresh")), "") in _WAYS_IN


def _with_fewer_steps(trail: Trail) -> Iterator[Trail]:
    """Long runs first. The last step meets the fault, and a holder may be needed on a system that has none."""
    steps = trail.steps
    spare = [number for number, step in enumerate(steps[:-1]) if not step.prepares]
    length = len(spare)
    while length:
        for end in range(len(spare), length - 1, -length):
            yield trail.along([step for number, step in enumerate(steps) if number not in spare[end - length : end]])
        length = length - 1 if length == len(spare) else length // 2


def _with_plainer_acts(trail: Trail) -> Iterator[Trail]:
    """All of a step's acts but one made plain at once, since one field is usually to blame; then each by itself."""
    for number, step in enumerate(trail.steps):
        open_ones = [index for index, act in enumerate(step.acts) if act.simpler]
        plainest = {index: step.acts[index].simpler[0] for index in open_ones}
        changes: list[dict[int, Act | None]] = []
        if len(open_ones) > 2:
            changes += [plainest, *({i: act for i, act in plainest.items() if i != kept} for kept in open_ones)]
        changes += [{index: other} for index in open_ones for other in step.acts[index].simpler]
        for change in changes:
            yield trail.along([*trail.steps[:number], _changed(step, change), *trail.steps[number + 1 :]])


def _changed(step: Step, change: dict[int, Act | None]) -> Step:
    acts = (change.get(index, act) for index, act in enumerate(step.acts))
    return step.model_copy(update={"acts": [act for act in acts if act]})
