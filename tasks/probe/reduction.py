"""The shortest sequence that still shows a fault.

It drops halves, then quarters, and so on down to single items, and keeps each drop after which the fault still shows.
Every pass either shortens the sequence or halves the size of a drop, so it ends.
"""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def reduced(items: list[T], shows: Callable[[list[T]], bool], seconds: float) -> list[T]:
    """When the time is up, the best so far."""
    deadline, size = time.monotonic() + seconds, max(len(items) // 2, 1)
    while size and items:
        length, start = len(items), 0
        while start < len(items):
            if time.monotonic() > deadline:
                return items
            if shows(shorter := items[:start] + items[start + size :]):
                items = shorter
            else:
                start += size
        size = size // 2 if size > 1 else int(len(items) < length)
    return items
