"""A file as an XML tree or a JSON value: whole, or refused."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ...core.errors import InputError
from .values import picture

MAX_BYTES = 100_000_000
MAX_ELEMENTS = 1_000_000
MAX_DEPTH = 200

_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*\?>")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']((?!utf)[\w.-]+)""", re.IGNORECASE)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,8}));")
_UNFINISHED_JSON = re.compile(r"\s*(-|[.eE][-+]?|t(ru?)?|f(a(ls?)?)?|n(ul?)?|\\?u[0-9a-fA-F]{0,4})?")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_ENDS_EARLY = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}
_LOGS = ("system-out", "system-err")


def refusal(code: str, path: Path, cause: str, **details: object) -> InputError:
    return InputError(code, f"{path} {cause}", then="surveyor results --help", path=str(path), **details)


def load(path: Path) -> Element | Any:
    """The content tells which it is, not the name."""
    text = _text(path)
    first = text.lstrip()[:1]
    if first == "<":
        return _xml(text, path)
    if first in ("{", "["):
        return _json(text, path)
    if not first:
        raise refusal("results_cut_off", path, "is empty. The run may have ended before it wrote its results.")
    if start := re.search(r"^(<\?xml|<testsuite|\{\r?$)", text, re.MULTILINE):
        line = text.count("\n", 0, start.start()) + 1
        cause = f"has other output before line {line}. Have the reporter write to a file, not to standard output."
        raise refusal("results_invalid", path, cause, line=line)
    raise refusal("unsupported_format", path, "is neither XML nor JSON. Give JUnit XML, CTRF or Playwright JSON.")


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise refusal("unreadable_file", path, f"cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise refusal("file_too_large", path, f"is over {MAX_BYTES:,} bytes. Leave the tests' output out of it.")
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise refusal("unsupported_format", path, "is an archive. Unpack it; for Playwright's, use `merge-reports`.")
    return _decoded(data).lstrip("\ufeff").rstrip("\0\x1a \t\r\n")


def _decoded(data: bytes) -> str:
    """A test's output may put any bytes into a report, so none is fatal."""
    if (wide := json.detect_encoding(data)).startswith(("utf-16", "utf-32")):
        return data.decode(wide, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    if declared := _DECLARED_ENCODING.match(data):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared[1].decode(), "replace")
    text = data.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda byte: byte[0].encode(errors="surrogateescape").decode("cp1252", "replace"), text)


def _json(text: str, path: Path) -> Any:
    def has_too_many(part: str) -> bool:
        return part.count("{") + part.count("[") > MAX_ELEMENTS

    if has_too_many(text) and has_too_many(_JSON_STRING.sub("", text)):
        raise refusal("file_too_large", path, f"has over {MAX_ELEMENTS:,} objects and lists. Split it.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise _goes_on(path, error.lineno) from None
        if error.msg.startswith("Unterminated") or _UNFINISHED_JSON.fullmatch(text, error.pos):
            raise _cut_off(path, text) from None
        cause = f"is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        raise refusal("results_invalid", path, cause, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise refusal("results_invalid", path, "is nested too deeply, or holds an absurdly long number.") from None


def _xml(text: str, path: Path) -> Element:
    text = _FORBIDDEN.sub(lambda found: picture(ord(found[0])), _DECLARATION.sub(r"\1", text))
    try:
        return _Tree(path).parse(_REFERENCE.sub(_allowed_reference, text))
    except expat.ExpatError as error:
        if error.code in _ENDS_EARLY:
            raise _cut_off(path, text) from None
        if error.code == expat.errors.codes[expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT]:
            raise _goes_on(path, error.lineno) from None
        cause = f"is not well-formed XML at line {error.lineno}: {expat.ErrorString(error.code)}."
        raise refusal("results_invalid", path, cause, line=error.lineno) from None


def _allowed_reference(found: re.Match[str]) -> str:
    code = int(found[1], 16) if found[1] else int(found[2])
    return picture(code) if code > 0x10FFFF or _FORBIDDEN.match(chr(code)) else found[0]


def _cut_off(path: Path, text: str) -> InputError:
    line = text.count("\n") + 1
    cause = f"is cut off at line {line}, so tests may be missing. Fetch it again, or repeat the run."
    return refusal("results_cut_off", path, cause, line=line)


def _goes_on(path: Path, line: int) -> InputError:
    cause = f"goes on after its document ends, at line {line}. Keep each report in a file of its own."
    return refusal("results_invalid", path, cause, line=line)


class _Tree:
    """Builds elements within the limits, without namespace prefixes and without the text of logs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._builder = TreeBuilder()
        self._open: list[str] = []
        self._elements = 0

    def parse(self, text: str) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._builder.end(self._open.pop())
        parser.CharacterDataHandler = self._data
        parser.Parse(text, True)
        return self._builder.close()

    def _doctype(self, _name: str, _system: str | None, _public: str | None, declares: int) -> None:
        """Expat fetches no external one, so without declarations here there is nothing to expand."""
        if declares:
            raise refusal("results_invalid", self._path, "has a DOCTYPE with declarations. No entity is expanded.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag.rpartition(":")[2])
        self._elements += 1
        if self._elements > MAX_ELEMENTS or len(self._open) > MAX_DEPTH:
            cause = f"has over {MAX_ELEMENTS:,} elements, or over {MAX_DEPTH} levels of them. Split it."
            raise refusal("file_too_large", self._path, cause)
        self._builder.start(self._open[-1], attributes)

    def _data(self, text: str) -> None:
        if self._open[-1] not in _LOGS:
            self._builder.data(text)
