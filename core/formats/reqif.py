"""ReqIF, plain or zipped: the objects of a file as the rows of one table, in the order of its specifications."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..files import read_bytes, tidy
from .blocks import Document
from .guards import MAX_FILE_BYTES, check_no_entities, parsing, read_archive, unreadable, unsupported
from .html import plain_lines

_CHAPTER = "ReqIF.ChapterName"
_TEXTS = ("ReqIF.Text", "ReqIF.Description")


def read(path: Path) -> Document:
    document = Document(tabular=True)
    with parsing(path, "ReqIF"):
        if path.suffix.lower() == ".reqifz":
            archive = zipfile.ZipFile(read_archive(path))
            files = {name: archive.read(name) for name in archive.namelist() if name.lower().endswith(".reqif")}
        else:
            files = {"": read_bytes(path, MAX_FILE_BYTES)}
        if not files:
            raise unreadable(path, "holds no .reqif file.")
        for part, data in files.items():
            rows = list(_Exchange(_root(data, path)).rows())
            header = list(dict.fromkeys(name for _, fields in rows for name in fields))
            table = [(line, [fields.get(name, "") for name in header]) for line, fields in rows]
            document.add_table([(1, header), *table], part)
    return document


def _root(data: bytes, path: Path) -> Any:
    check_no_entities(path, data)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise RecursionError from None
        raise unreadable(path, f"is not well-formed XML: {error.msg}.", line=error.lineno) from None
    if (name := etree.QName(root).localname) != "REQ-IF":
        raise unsupported(path, f"is XML with the root <{name}>, and not ReqIF. Export it as ReqIF or CSV.")
    return root


def _target(element: Any, role: str) -> str:
    return (element.findtext(f"{{*}}{role}/*") or "").strip()


class _Exchange:
    def __init__(self, root: Any) -> None:
        self._root = root
        self._names = {one.get("IDENTIFIER"): one.get("LONG-NAME") for one in root.xpath("//*[@IDENTIFIER]")}
        self._objects = {one.get("IDENTIFIER"): one for one in root.iter("{*}SPEC-OBJECT")}
        self._links: dict[str, list[str]] = defaultdict(list)
        for relation in root.iter("{*}SPEC-RELATION"):
            self._links[_target(relation, "SOURCE")].append(_target(relation, "TARGET"))

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        placed: dict[Any, tuple[str, str]] = {}  # What a place in the hierarchy gives those below: section, parent.
        done = set()
        for place in self._root.iter("{*}SPEC-HIERARCHY"):
            section, parent = placed[place] = placed.get(place.getparent().getparent(), ("", ""))
            if (name := _target(place, "OBJECT")) in self._objects:
                fields = self._fields(self._objects[name]) | {"Section": section, "Parent": parent}
                is_heading = fields["Type"].lower() == "heading"
                placed[place] = (fields.get(_CHAPTER, section), "") if is_heading else (section, name)
                if name not in done:
                    yield self._objects[name].sourceline, fields
                done.add(name)
        yield from ((one.sourceline, self._fields(one)) for name, one in self._objects.items() if name not in done)

    def _name(self, identifier: str) -> str:
        return self._names.get(identifier) or identifier

    def _fields(self, one: Any) -> dict[str, str]:
        fields = {self._name(_target(held, "DEFINITION")): self._value(held) for held in one.iterfind("{*}VALUES/*")}
        fields = {name: tidy(text) for name, text in fields.items() if text.strip()}
        name = one.get("IDENTIFIER")
        own = {"Internal id": name, "Long name": one.get("LONG-NAME", ""), "Links": " ".join(self._links[name])}
        is_heading = _CHAPTER in fields and not any(text in fields for text in _TEXTS)
        kind = "Heading" if is_heading else fields.get("Type") or self._name(_target(one, "TYPE"))
        return own | fields | {"Type": kind}

    def _value(self, held: Any) -> str:
        if (rich := held.find("{*}THE-VALUE")) is None:
            choices = (self._name((choice.text or "").strip()) for choice in held.iterfind("{*}VALUES/*"))
            return held.get("THE-VALUE") or ", ".join(choices)
        for element in rich.iter(etree.Element):
            element.tag = etree.QName(element).localname
        rich.tag = "div"
        return plain_lines(etree.tostring(rich, method="html", encoding="unicode", with_tail=False))
