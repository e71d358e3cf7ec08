"""Whether a record is Surveyor's. A marker in it is not enough: anybody may quote one, or refer to a sample."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

from ....core.appmap import Entity
from ....core.words import data_file, lexicon, split
from ....sensors.support.items import MARKER
from .. import filling

Verdict = Literal["own", "doubtful", "foreign"]

_STRETCHED = rf"{MARKER.pattern}x*"  # A test of a field's length pads its marker.
_FIGURES = re.compile(r"#\d+|\d|[\d.:/-]+[.:/-]\d+( ?[ap]m)?|(\d+|an?) \w+ ago|(just )?now|today", re.IGNORECASE)


def marker_in(text: str) -> str:
    return found[0].lower() if (found := MARKER.search(text)) else ""


class Ownership:
    """Of one kind of record."""

    def __init__(self, entity: Entity, usernames: Collection[str]) -> None:
        marked = {field.key: field.sample for field in entity.fields if "{marker}" in (field.sample or "")}
        self.keys = [*dict.fromkeys([*(key for key in entity.listing.fields if key in marked), *marked])]
        """The fields that a sample has markers in. The first is the one that it is known by."""
        self._listed = max(sum(key in marked for key in entity.listing.fields), 1)
        usual = data_file(filling.__file__, "samples.yaml")
        templates = [*marked.values(), *usual["otherwise"], *usual["by_type"].values()]
        templates += [rule["sample"] for rule in usual["by_words"]]
        shapes = sorted({template for template in templates if template and "{marker}" in template}, key=len)
        patterns = [re.escape(shape).replace(re.escape("{marker}"), _STRETCHED) for shape in reversed(shapes)]
        self._sample = re.compile("|".join(patterns), re.IGNORECASE)
        self._usernames = {name.lower() for name in usernames}
        self._linked_by_marker = bool(entity.listing.link and MARKER.pattern in entity.listing.link.name)
        self._is_account = bool(entity.account)
        self._controls = {*lexicon("edit"), *lexicon("delete"), *lexicon("menu"), "view", "show"}
        states = [word for state, others in lexicon("opposites").items() for word in (state, *others)]
        states += [words for switch in entity.switches for words in (*switch.on_words, *switch.off_words)]
        self._choices = {text.lower() for text in (*states, *(o for field in entity.fields for o in field.options))}

    def is_sample(self, text: str) -> bool:
        """Whether the whole text is one that Surveyor would have typed."""
        return bool(MARKER.search(text)) and not split(self._sample.sub(" ", text))

    def by_fields(self, values: Mapping[str, str]) -> Verdict:
        """From its own form, where a field cannot be taken for a column that shows another record."""
        filled = {key: self.is_sample(value) for key, value in values.items() if value.strip()}
        if not filled.get(self.keys[0], True) or not any(filled.values()):
            return "foreign"
        return "own" if all(filled.values()) else "doubtful"

    def by_row(self, texts: list[str], link: str = "") -> Verdict:
        """`link` is the text of the link to its own page."""
        samples = [text for text in texts if self.is_sample(text)]
        if not samples or self.is_an_actors(texts):
            return "foreign"
        complete = sum(len(MARKER.findall(text)) for text in samples) >= self._listed
        return "own" if complete and (self.is_sample(link) or self.is_plain(texts)) else "doubtful"

    def lacks_its_link(self, texts: list[str], link: str) -> bool:
        """Where samples are linked by their marker, a row that starts with other words and has no such link is none."""
        return self._linked_by_marker and not link and not any(map(self.is_sample, self.telling(texts)[:1]))

    def is_an_actors(self, texts: list[str]) -> bool:
        return self._is_account and not self._usernames.isdisjoint(text.lower() for text in texts)

    def is_plain(self, texts: list[str]) -> bool:
        """Whether a row starts with a sample's text, and has none that a person could have written."""
        said = self.telling(texts)
        fixed = all(self.is_sample(text) or text.lower() in self._choices for text in said)
        return bool(said) and self.is_sample(said[0]) and fixed

    def telling(self, texts: list[str]) -> list[str]:
        """Without what every row may have: an action's name, an actor's, a time or a serial number."""
        idle = self._controls | self._usernames
        return [text for text in texts if split(text) and text.lower() not in idle and not _FIGURES.fullmatch(text)]
