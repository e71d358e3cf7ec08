"""Keeping passwords and session cookies out of everything that is written down."""

import base64
import html
import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, quote_plus

MASK = "[secret]"
_RECENT = 200  # An application may renew its cookie with every answer.
_SECRET_HEADER = re.compile(
    rb'("name":"(?:cookie|set-cookie|authorization|x-[\w-]*(?:token|key))","value":")((?:[^"\\]|\\.)*)', re.IGNORECASE
)
_SENT_VALUE = re.compile(r"(?<![^= ])[\w.~+/%:|-]{16,}(?==*(?:$|[;\\]))", re.ASCII)
_COOKIE_LIST = re.compile(rb'"cookies":\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]')
SECRET_PARAMETER = re.compile(
    r"(?<=[?&#;])([\w.-]*(?:token|key|secret|sig|signature|session|sessionid|code|nonce|pass\w*)=)[^&\s\"']+", re.I
)


def without_tokens(text: str) -> str:
    """Masks the parameters of addresses that are named like a secret."""
    return SECRET_PARAMETER.sub(rf"\1{MASK}", text)


def spellings(secret: str) -> set[str]:
    """The secret as it may stand in an address, a form body, JSON, YAML or HTML."""
    in_form = quote_plus(secret, safe="*").replace("~", "%7E")
    once = {
        secret,
        quote(secret),
        quote(secret, safe=""),
        quote(secret, safe="!*'()"),
        quote_plus(secret),
        in_form,
        html.escape(secret),
        " ".join(secret.split()) or secret,
        secret.replace("'", "''"),
        json.dumps(secret)[1:-1],
        json.dumps(secret, ensure_ascii=False)[1:-1],
        repr(secret)[1:-1],
        base64.b64encode(secret.encode()).decode().rstrip("="),
    }
    return once | {json.dumps(spelling, ensure_ascii=False)[1:-1] for spelling in once}


def _disguises(secret: str) -> set[str]:
    """Its spellings, and what base64 makes of it in a longer text, at each of the three places where it can start."""
    found = spellings(secret)
    texts = {secret, quote(secret, safe=""), json.dumps(secret)[1:-1], json.dumps(secret, ensure_ascii=False)[1:-1]}
    for data in (text.encode()[start:] for text in texts if len(secret) >= 8 for start in range(3)):
        whole = data[: len(data) // 3 * 3]
        found |= {base64.b64encode(whole).decode(), base64.urlsafe_b64encode(whole).decode()}
    return found


def is_random(text: str) -> bool:
    """Whether it could be a token. An address could not, nor words and numbers that are joined by hyphens."""
    if len(text) < 16 or re.search(r"^(?:/|%2F|https?[:%])|[^\w.~+/=%:|-]", text, re.IGNORECASE | re.ASCII):
        return False
    return bool(re.search(r"\d[A-Za-z]|[a-z][A-Z]|\d{16}", text))


class Secrets:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._lasting: set[str] = set()
        self._recent: dict[str, set[str]] = {}
        self._spellings: list[str] = []
        self.add(*secrets)

    def add(self, *secrets: str) -> None:
        self._lasting = self._lasting.union(*(_disguises(secret) for secret in secrets if secret))
        self._spellings = sorted(self._lasting.union(*self._recent.values()), key=len, reverse=True)

    def hold(self, tokens: Iterable[str]) -> None:
        """Those that a session has at present. The ones that were last held longest ago are forgotten."""
        before = set(self._recent)
        for token in tokens:
            self._recent[token] = self._recent.pop(token, None) or _disguises(token)
        if self._recent.keys() != before:
            self._recent = dict(list(self._recent.items())[-_RECENT:])
            self.add()

    def including(self, secrets: Iterable[str]) -> "Secrets":
        """A copy that knows these too."""
        wider = Secrets()
        wider._lasting = set(self._spellings)
        wider.add(*secrets)
        return wider

    def scrub(self, text: str) -> str:
        for spelling in self._spellings:
            if spelling.isdigit():  # A one-time code, which may also be a part of an innocent number.
                text = re.sub(rf"(?<![\d.]){spelling}(?!\.?\d)", MASK, text)
            else:
                text = text.replace(spelling, MASK)
        return text

    def printed_in(self, text: str) -> bool:
        """A short password such as "admin" is an ordinary word, and finding it on a page means nothing."""
        return any(len(spelling) >= 8 and spelling in text for spelling in self._spellings)

    def scrub_trace(self, raw: Path, clean: Path) -> None:
        """Copy a Playwright trace without its secrets: it records all that was typed, and every header."""
        with zipfile.ZipFile(raw) as source, zipfile.ZipFile(clean, "w", zipfile.ZIP_DEFLATED) as copy:
            network = b"".join(source.read(name) for name in source.namelist() if name.endswith(".network"))
            headers = {value.decode(errors="replace") for _, value in _SECRET_HEADER.findall(network)}
            # A page may repeat a cookie that has been replaced since.
            known = self.including({one for text in headers for one in _SENT_VALUE.findall(text) if is_random(one)})
            for name in source.namelist():
                data = source.read(name)
                if name.endswith((".trace", ".network")):
                    data = _COOKIE_LIST.sub(b'"cookies":[]', _SECRET_HEADER.sub(rb"\1" + MASK.encode(), data))
                copy.writestr(name, known.scrub(data.decode(errors="surrogateescape")).encode(errors="surrogateescape"))
