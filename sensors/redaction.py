"""Taking secrets out of addresses and messages, when nobody has said what the secrets are."""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, unquote

from .support.secrecy import MASK, spellings

_SENSITIVE = (
    r"pass|pwd|secret|token|auth(?!or\b|ors\b)|sess|\bsid\b|credential|signature|\bsig\b|key\b|cookie|jwt|csrf|xsrf"
    r"|otp|\bpin\b|cvv|cvc"
)
SENSITIVE = re.compile(_SENSITIVE, re.IGNORECASE)
_ONE_TIME = re.compile(r"code|state|nonce|ticket|hash|reset|invit|confirm|verif|activat|magic", re.IGNORECASE)
_ASSIGNED = re.compile(rf"""((?:{_SENSITIVE})[\w-]{{0,20}}["']?\s?[:=]\s?)("[^"]*"|'[^']*'|[^\s,;&)}}]+)""", re.I)
_SCHEME = re.compile(r"\b(Bearer|Basic) (?=\S*[^a-z\s])[\w.~+/=-]{8,}")
_URL = re.compile(r"""((?:https?|wss?)://[^\s"'<>]+)""")
_URL_PARTS = re.compile(r"([a-z]+://)(?:[^/?#]*@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_RUN = re.compile(r"eyJ[\w-]+\.[\w.-]+|[\w+=-]{20,}", re.ASCII)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_PLAIN_VALUE = re.compile(r"[-\d.,:]{0,12}|[a-z_ +,.-]{1,40}|[A-Z][a-z_ +-]{1,20}|[A-Z]{1,6}|/[a-z\d_./-]{0,80}")
_DISTINCTIVE = 8  # A shorter secret may be an ordinary word, or part of one.
_MAX_TEXT = 300
_MAX_URL = 500
_MAX_READ = 4000


class Redactor:
    """Masks the secrets that it has been shown, and whatever else has the name or the shape of one."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._by_start: defaultdict[str, set[str]] = defaultdict(set)
        self._short: set[str] = set()

    def password(self, value: str) -> None:
        if len(value) < _DISTINCTIVE:
            self._short.add(value)
        elif (value := value[:_MAX_READ]) not in self._known:
            self._known.add(value)
            for spelling in spellings(value.encode(errors="replace").decode()):
                self._by_start[spelling[:_DISTINCTIVE]].add(spelling)

    def cookie(self, name: str, value: str) -> None:
        """One that holds a word, such as the last tab's name, would take that word out of every address."""
        if len(value) >= _DISTINCTIVE and (SENSITIVE.search(name) or not re.fullmatch(r"[A-Za-z][a-z/_-]*", value)):
            self.password(value)
            self.password(unquote(value))

    def header(self, name: str, value: str) -> None:
        if name.lower() in ("cookie", "set-cookie"):
            for line in value.splitlines():
                for pair in line.split(";")[: 1 if name.lower() == "set-cookie" else None]:
                    self.cookie(*pair.strip().partition("=")[::2])
        elif SENSITIVE.search(name) and not name.lower().startswith((":", "www-", "access-control")):
            self.cookie(name, credential := value.rpartition(" ")[2])
            if value.startswith("Basic "):
                with suppress(ValueError):
                    self.password(base64.b64decode(credential).decode().partition(":")[2])

    def field(self, name: str, value: str) -> None:
        if SENSITIVE.search(name) and (len(value) >= _DISTINCTIVE or re.search("pass|pwd|otp|pin", name, re.I)):
            self.password(value)

    def body(self, text: str) -> None:
        """A form or a JSON document."""
        try:
            fields = list(_leaves(json.loads(text)))
        except (ValueError, RecursionError):
            fields = parse_qsl(text)
        for name, value in fields:
            self.field(name, value)

    def text(self, text: str) -> str:
        parts = _URL.split(self._without_known(text[:_MAX_READ]))
        said = "".join(self.url(part) if index % 2 else self._prose(part) for index, part in enumerate(parts))
        return " ".join(said.split())[:_MAX_TEXT]

    def url(self, url: str) -> str:
        if not (found := _URL_PARTS.fullmatch(self._without_known(url[:_MAX_READ]))):
            return ""
        scheme, host, path, query, fragment = found.groups("")
        route, asks, values = fragment.partition("?") if fragment[:1] in "/!" or "=" not in fragment else ("", "", "")
        fragment = self._path(route) + asks + self._query(values) if route else self._query(fragment)
        tail = (f"?{self._query(query)}" if query else "") + (f"#{fragment}" if fragment else "")
        return (scheme + host + self._path(path) + tail)[:_MAX_URL]

    def _without_known(self, text: str) -> str:
        text = text.encode(errors="replace").decode()  # JSON can spell half a character, and no file can hold one.
        starts = {text[index : index + _DISTINCTIVE] for index in range(len(text))} & self._by_start.keys()
        for secret in sorted((one for start in starts for one in self._by_start[start]), key=len, reverse=True):
            text = text.replace(secret, MASK)
        return text

    def _prose(self, text: str) -> str:
        for secret in self._short:
            if len(secret) > 2 and secret in text:
                text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", MASK, text)
        return _without_tokens(_ASSIGNED.sub(rf"\1{MASK}", _SCHEME.sub(rf"\1 {MASK}", text)))

    def _path(self, path: str) -> str:
        kept, guarded = [], False
        for part in (part.partition(";")[0] for part in path.split("/")):  # A session id may follow a semicolon.
            coded = len(part) >= 6 and bool(re.search(r"\d|[a-z][A-Z]", part))
            kept.append(MASK if guarded and coded else part if _UUID.fullmatch(part) else _without_tokens(part))
            guarded = guarded or bool(re.search("token|secret|key|reset|invit|confirm|verif|activat|magic", part))
        return "/".join(kept)

    def _query(self, query: str) -> str:
        """A value stays only if it is plainly a word, a number or a path, under a name that means no harm."""

        def pair(text: str) -> str:
            name, equals, value = text.partition("=")
            plain = _PLAIN_VALUE.fullmatch(unquote(value)) and unquote(value) not in self._short
            harmless = not (SENSITIVE.search(name) or _ONE_TIME.fullmatch(name.rpartition("_")[2]))
            stays = not value or (plain and harmless and self._path(unquote(value)) == unquote(value))
            return _without_tokens(name) + equals + (value if stays else MASK)

        return "&".join(map(pair, query.split("&")))


def _without_tokens(text: str) -> str:
    """A long run that mixes letters and digits is a token, unless it is words and numbers joined by hyphens."""

    def masked(run: re.Match[str]) -> str:
        parts = re.split(r"[-_=+]", run[0])
        return (
            run[0] if all(not part or part.isalpha() or (part.isdigit() and len(part) < 13) for part in parts) else MASK
        )

    return _RUN.sub(masked, text)


def _leaves(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, name)
    elif isinstance(value, str):
        yield name, value
