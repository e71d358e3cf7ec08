"""The ids of requirements that a test names in its tags, title, marks and comments."""

import re
from collections.abc import Iterable

from .naming import cues

_TAGGED = re.compile(r"(?<![^\W_])req(?:uirement)?:([\w.-]*\w)")
_ID_LIKE = re.compile(r"(?<![\w-])[A-Z][A-Z\d]{0,11}(?:-[A-Z]{1,12})*-\d+(?:\.\d+)*\b")
_PARTS = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)*")


def _parts(text: str) -> tuple[str, ...]:
    return tuple(part.lower() for part in _PARTS.findall(text))


class Mentions:
    def __init__(self, ids: Iterable[str] = ()) -> None:
        self._known = {_parts(name): name for name in ids}
        self._lengths = sorted({len(parts) for parts in self._known}, reverse=True)

    def ids(self, texts: Iterable[str]) -> list[str]:
        """A known id is found in any spelling, as in `test_req_12`. Others must be tagged, or look like one."""
        found = []
        for text in texts:
            shaped = [one for one in _ID_LIKE.findall(text) if _parts(one)[0] not in cues("not_ids")]
            found += [self._known.get(_parts(one), one) for one in (*_TAGGED.findall(text), *shaped)]
            parts, start = _parts(text), 0
            while start < len(parts):
                runs = (parts[start : start + length] for length in self._lengths)
                run = next((run for run in runs if run in self._known and run[1:] and not run[0][0].isdigit()), ())
                found += [self._known[run]] if run else []
                start += len(run) or 1
        return list(dict.fromkeys(found))
