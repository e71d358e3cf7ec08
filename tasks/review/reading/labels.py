"""Authors' ids, in whichever way they are spelt and set off from the text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .cues import cues, obliges, role_of, states_a_need

_JOINT = r"[-_./#–‑]"
_CODE = rf"(?=\S{{0,40}}\d)[A-Za-z][A-Za-z0-9]{{0,24}}(?:{_JOINT}[A-Za-z0-9]{{1,24}}){{0,7}}"
_SPACED = r"(?:(?i:user story|use case|requirement|story|req\.?)|[A-Z]{2,4}) #?\d{1,6}(?:\.\d{1,4}){0,4}[a-z]?"
_NAMED = r"[A-Z]{2,12}(?:[-_][A-Z]{1,20}){1,5}"
_NUMBER = r"\d{1,3}(?:[.-]\d{1,3}){1,7}(?:[ .]?[a-z](?= [A-Z])|[a-z])?|#\d{1,9}"
_ID = f"{_SPACED}|{_CODE}|{_NUMBER}"
_LEADING = re.compile(
    rf"(?:[\[(<{{](?P<enclosed>{_ID}|{_NAMED})[\])>}}]|(?P<bare>{_ID}|{_NAMED}(?=:)))"
    r"(?: ?[(\[](?P<aside>[^()\[\]\n]{1,60})[)\]](?=:| [-–—]))?"
    r"(?P<mark> ?:\s*| ?[.)|](?:\s+|$)|\s+[-–—]\s+|—|\t\s*)?(?(mark)|(?:\s+|$))"
)
_ID_FIELD = re.compile(rf"(?P<field>[\w .]{{0,20}}(?i:id|identifier)): +(?P<id>{_ID}|\d{{1,9}}) *(?:\n|$)")
_TRAILING = re.compile(rf"[\[(]({_CODE})[\])]\.?$")
_WHOLE = re.compile(f"{_SPACED}|{_CODE}|{_NAMED}")
_OPENER = re.compile(r"[^\w]?[A-Z]|(?:the|an?|when|if|each|every|all)\b|$")
_APPENDIX = re.compile(r"(?i:appendix|annex) ([A-Z])\b")
_UNIT = re.compile(r"[KMGT](?:B|Hz)\b")


class Label(NamedTuple):
    id: str
    text: str
    aside: str = ""


def spelt(name: str) -> str:
    """An id without spaces, which a tag or a command line could not hold."""
    name = re.sub("[–‑]", "-", " ".join(name.split()))
    words, _, number = name.rpartition(" ")
    if prefix := cues()["id_words"].get(words.lower().rstrip(".")):
        return (f"{words}-" if words == "REQ" else prefix) + number.lstrip("#")
    return re.sub(r" ?- ?| ", "-", re.sub(r"(?<=\d) (?=[a-z]$)", "", name))


def looks_like_id(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text)) and not re.fullmatch(cues()["not_ids"], text.replace(" ", "-"), re.IGNORECASE)


def is_section_number(name: str) -> bool:
    return name[:1].isdigit()


def ids_in(text: str) -> list[str]:
    """The ids in a field that lists them. Doorstop puts a colon and a fingerprint after each."""
    parts = [part.strip() for part in re.split(r"[,;\n]", text)]
    names = [name for part in parts for name in ([part] if looks_like_id(part) else part.split())]
    bare = (name.partition(":")[0].strip("[]().") for name in names)
    return [
        spelt(name)
        for name in bare
        if looks_like_id(name) or re.search(r"^[\w#][\w.-]*$(?<=\d)|^_|^[^-]*-[^-]*-.*\d", name)
    ]


def _family(name: str) -> str:
    return re.split(r"\d", name, maxsplit=1)[0]


class Labels:
    """Reads the ids of one document. "S3 Buckets are…" starts with a word, unless S1 or S2 starts a line too."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._leading: dict[str, set[str]] = defaultdict(set)
        self._trailing: dict[str, set[str]] = defaultdict(set)
        self._appendices: set[str] = set()
        for line in lines:
            if appendix := _APPENDIX.match(line):
                self._appendices.add(f"{appendix[1]}.")
            if found := _LEADING.match(line):
                name = spelt(found["enclosed"] or found["bare"])
                self._leading[_family(name)].add(name)
            elif found := _TRAILING.search(line[-60:]):
                self._trailing[_family(found[1])].add(found[1])

    def split(self, text: str, *, heading: bool = False) -> Label:
        return self._at_start(text) or self._at_end(text, heading) or Label("", text)

    def starts(self, text: str) -> bool:
        return self._at_start(text) is not None

    def _at_start(self, text: str) -> Label | None:
        if (named := _ID_FIELD.match(text)) and role_of(named["field"]) == "id":
            return Label(spelt(named["id"]), text[named.end() :])
        if not (found := _LEADING.match(text)):
            return None
        written, rest = found["enclosed"] or found["bare"], text[found.end() :]
        name = spelt(written)
        if written[0].isdigit():
            sure = bool(_OPENER.match(rest) or written.count(".") > 2) and not _UNIT.match(rest)
        elif not written.startswith("#") and (not looks_like_id(written) or re.search(r"\.[a-z]{2,}$", written)):
            sure = False
        elif _family(name) in self._appendices:  # A section's number, like 3.1.
            sure = obliges(rest)
        elif found["enclosed"] or found["mark"]:
            sure = True
        else:
            plainly = (name != written and not written.split()[0].isupper()) or re.match(r"[A-Z]+[-_]|#", written)
            coded = written[:2].isupper() and " " not in written and states_a_need(rest)
            sure = bool(_OPENER.match(rest) and (plainly or coded or len(self._leading[_family(name)]) > 1))
        return Label(name, rest, found["aside"] or "") if sure else None

    def _at_end(self, text: str, heading: bool) -> Label | None:
        """Where ids of its kind also start lines, one at the end of a sentence is a reference."""
        found = _TRAILING.search(text, max(0, len(text) - 60))
        if not found or not looks_like_id(name := found[1]) or (self._leading[_family(name)] and not heading):
            return None
        rest = text[: found.start()].rstrip()
        if len(self._trailing[_family(name)]) > 1 and (heading or states_a_need(rest)):
            return Label(spelt(name), rest + "." * (text.endswith(".") and not rest.endswith(".")))
        return None
