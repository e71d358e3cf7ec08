"""What one test's results in several files, oldest first, say about it."""

from collections.abc import Sequence
from itertools import groupby

from .records import Case, Trend

_BROKEN_AFTER = 3  # So many red runs in a row are no longer put down to chance.


def trend(runs: Sequence[tuple[Case, str]]) -> Trend | None:
    """Each run comes with its commit, if the file names one. A skip says nothing."""
    ran = [(case, commit) for case, commit in runs if case.status != "skipped"]
    if len(ran) < 2:
        return None
    streaks = [(red, len(list(same))) for red, same in groupby(case.red for case, _ in ran)]
    red_now, since = streaks[-1]
    if red_now and len(streaks) == 1:
        return "failing"
    if red_now and since >= _BROKEN_AFTER:
        return "regressed"
    red_at, green_at = ({commit for case, commit in ran if commit and case.red is red} for red in (True, False))
    if (
        any(case.status == "flaky" for case, _ in ran)
        or red_at & green_at
        or (True, 1) in streaks[:-1]  # A failure that went away at once.
        or (False, 1) in streaks[1:-1]  # One pass amid failures.
        or len(streaks) > 3
    ):
        return "flaky"
    return "regressed" if red_now else "fixed" if len(streaks) > 1 else "stable"
