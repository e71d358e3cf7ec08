"""A test's requests to one API, and what can be asked about the last answer."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from .calling import GONE, IDENTIFIERS, VISITOR, Answer, Client, NoAnswer, markers_in, unused_id
from .commands import says
from .kinds import THROTTLED
from .programs import last_words, text_of
from .traffic import GATEWAY_TROUBLE
from .trouble import Blocked, Trouble, Unreachable

if TYPE_CHECKING:
    from .probing import Probe

UNIQUE, FRESH = "{unique}", "{fresh}"
"""A new word for each creation, which then stands for it; and a new word each time."""
NEW_ID = "{new id}"
"""In a body, with its quotes: a number that no record has."""
_REFUSED = (401, 403, 404)
_ANY: Any = object()


class Requests:
    def __init__(self, probe: "Probe", component: str, base: str) -> None:
        self._probe, self._component = probe, component
        self.client = Client(probe.settings, component, base, probe.secrets)
        self._unique = self.client.marker()
        self._samples: dict[str, str] = {}
        """The address of the latest sample in each collection."""
        self._answer, self._address, self._body = Answer(), "", b""
        self._actor = self._permitted = ""
        self._before = Answer()
        self._is_lost = False
        self._matching: set[int] | None = None
        """The records of a list that have had every value asked for so far."""

    # Acts

    def send(self, actor: str, request: str, body: str = "") -> None:
        """`body` is JSON. Sabotage holds a write back, and answers that all went well."""
        method, template = request.split()
        if method == "POST" and UNIQUE not in template:
            self._unique = self.client.marker()
        self._actor, self._answer, self._matching = actor, Answer(), None
        self._address, self._body = self._resolved(template), self._filled(body).encode()
        if self._probe.tampering == "swallow":
            self._answer = Answer(200, body=b"{}")
            if method == "POST":
                self._samples[self._address.rstrip("/")] = f"{self._address.rstrip('/')}/{self._unique}"
                self._is_lost = True
            return
        self._answer = answer = self._call(actor, method, self._address, self._body)
        if method == "POST" and answer.is_success:
            address, self._is_lost = self.client.adopt(actor, self._address, self._body, answer)
            self._samples[self._address.rstrip("/")], self._permitted = address, self._permitted or actor

    def make(self, actors: Sequence[str], request: str, body: str) -> None:
        """By the first of them who can."""
        if not self.someone_can(actors, request, body):
            raise Blocked(f"it answered {self._answer.status}")
        if not self._samples.get(self._address.rstrip("/")):
            raise Blocked("it succeeded, and its record cannot be read back")

    def attempt(self, actor: str, request: str, body: str = "") -> None:
        """Sabotage sends whoever is permitted."""
        address = self._resolved(request.split()[1])
        self._before = self._read(self._permitted, address) if self.client.owns(address) else Answer()
        self.send(self._permitted if self._probe.tampering == "permit" else actor, request, body)

    # Controls

    def someone_can(self, actors: Sequence[str], request: str, body: str = "") -> bool:
        for actor in actors:
            self.send(actor, request, body)
            if self._answer.is_success:
                self._permitted = actor
                return True
        return False

    def knows(self, actor: str, guarded: Sequence[str]) -> bool:
        """Bad credentials are refused everything, which would make any refusal look right."""
        return any(
            self._read(actor, path).is_success and self._read(VISITOR, path).status in _REFUSED for path in guarded
        )

    # Oracles

    def answers(self, status: int, *, listed: bool = False) -> bool:
        """Where the contract has not `listed` the request, a page may be what the server gives for any address."""
        if not listed and self._answer.is_success and "html" in self._answer.headers.get("content-type", ""):
            raise Blocked(f"it answered {self._answer.status} with a page, as a server may for any address")
        if status != self._answer.status:
            self._require_own_answer()
        return self._status() == status

    def succeeds(self, *, guessed: bool = False) -> bool:
        """With a body that was `guessed` from the contract, a complaint about the body is no refusal."""
        self._require_own_answer()
        status, kind = self._status(), self._answer.headers.get("content-type", "")
        if 300 <= status < 400 or (guessed and status in (400, 409, 415, 422)) or (status < 300 and "html" in kind):
            raise Blocked(f"it answered {status}{' with a page' * ('html' in kind)}, which is neither yes nor no")
        return 200 <= status < 300

    def refuses(self) -> bool:
        answer, named = self._answer, self._actor != VISITOR
        if not (answer.is_success or answer.status in _REFUSED) or (answer.status == 401 and named):
            raise Blocked(f"it answered {answer.status}, which is no refusal of this actor")
        if leaked := markers_in(answer.body) & markers_in(self._before.body) - markers_in(self._address):
            self._probe.note(f"It answered {answer.status}, and yet with what the record holds.")
        return not leaked and self._status() in _REFUSED

    def has_field(self, name: str, value: str = _ANY) -> bool:
        """In the record, or in every record of a list. With a value, in some record of a list."""
        found = [*self._fields(name)]
        if value is _ANY and not found:
            raise Blocked("the answer holds no record to look in")
        if value is _ANY:
            return _ANY not in found
        wanted = self._filled(value)
        texts = (one if one is _ANY or isinstance(one, str) else json.dumps(one) for one in found)
        matching = {number for number, text in enumerate(texts) if text == wanted}
        if matching and self._matching is not None and not matching & self._matching:
            raise Blocked("each value is in some record, and no one record has them all")
        if matching:
            self._matching = matching & (self._matching or matching)
        return bool(matching)

    def lacks_field(self, name: str) -> bool:
        """At any depth."""
        text = json.dumps(document := self._shown(planted=json.dumps({name: 0})).document)
        if not isinstance(document, dict | list) or _is_bare(document):
            raise Blocked("the answer holds no record to look in")
        is_there = any(f"{json.dumps(key)}:" in text for key in (name, name.rpartition(".")[2]))
        self._probe.note(f"{name} is {'there' if is_there else 'missing'}.")
        return not is_there

    def contains(self, text: str) -> bool:
        """In a value, or as it is written. A field's name alone is neither yes nor no."""
        answer, text = self._shown(), self._filled(text)
        if (document := answer.document) is None or ":" in text:
            return says(self._text(answer), text)
        found = says("\0".join(_values(document)), text)
        if not found and says(self._text(answer), text):
            raise Blocked(f"“{text}” is only the name of a field. If that is meant, say “has the field”")
        return found

    def lacks(self, text: str) -> bool:
        """An empty answer lacks everything, unless the text is a sample's, which was seen to be there."""
        answer = self._shown(planted=json.dumps([wanted := self._filled(text)]))
        if UNIQUE not in text and (
            not answer.body.strip() or (answer.document is not None and _is_bare(answer.document))
        ):
            raise Blocked("the answer holds nothing to look in")
        return wanted.lower() not in self._text(answer).lower()

    def has_kept(self) -> bool:
        """Whether a fresh read shows what was just written."""
        address = self._samples.get(self._address.rstrip("/"), self._address)
        read = self._read(self._actor, address) if address else Answer()
        if not (read.is_success or self._is_lost):
            raise Blocked("it is not known where the record can be read")
        return read.is_marked(markers_in(self._body))

    def shows_sample(self) -> bool:
        return self._unique in self._text(self._shown()).lower()

    def is_gone(self) -> bool:
        return self._read(self._permitted or self._actor, self._address).status in GONE

    def is_as_it_was(self) -> bool:
        if (now := self._read(self._permitted, self._address)).status >= 500:
            raise Blocked(f"the record could not be read back: {now.status}")
        is_same = all(now.record.get(key) == self._before.record.get(key) for key in Answer(body=self._body).record)
        return now.is_success and is_same and markers_in(now.body) == markers_in(self._before.body)

    def has_not_listed(self) -> bool:
        if not (listed := self._read(self._permitted, self._address)).is_success:
            raise Blocked(f"the list could not be read: {listed.status}")
        return markers_in(listed.body).isdisjoint(markers_in(self._body))

    def _require_own_answer(self) -> None:
        if self._answer.status == 401 and self._actor != VISITOR:
            raise Blocked(f"the API does not accept the credentials of {self._actor}")

    def _status(self) -> int:
        status = 599 if self._probe.tampering == "plant" else self._answer.status
        self._probe.note(f"It answered {status}.")
        return status

    def _shown(self, planted: str = "") -> Answer:
        """What the answer holds may be anybody's data, so only its size is noted."""
        self._require_own_answer()
        body = {"conceal": b"{}", "plant": planted.encode()}.get(self._probe.tampering, self._answer.body)
        self._probe.note(f"It answered {self._answer.status}, with {len(body):,} bytes.")
        return Answer(self._answer.status, self._answer.headers, body)

    def _text(self, answer: Answer) -> str:
        document = answer.document
        return (
            text_of(answer.body)
            if document is None
            else "\0".join([json.dumps(document, ensure_ascii=False), *_values(document)])
        )

    def _fields(self, name: str) -> Iterator[Any]:
        document = self._shown().document
        for found in document if isinstance(document, list) else [document]:
            for key in [name] if isinstance(found, dict) and name in found else name.split("."):
                found = found.get(key, _ANY) if isinstance(found, dict) else _ANY
            told = "missing" if found is _ANY else last_words(json.dumps(found).encode(), self._probe.secrets, 80)
            is_private = re.search("token|secret|password|key", name, re.IGNORECASE) and found is not _ANY
            self._probe.note(f"{name} is {'there' if is_private else told}.")
            yield found

    def _read(self, actor: str, address: str) -> Answer:
        return self._call(actor, "GET", address, b"")

    def _call(self, actor: str, method: str, address: str, body: bytes) -> Answer:
        probe, kind = self._probe, {"content-type": "application/json"} if body else {}
        probe.saw("api", self._component, {})
        try:
            answer = self.client.send(actor, method, address, body, kind)
        except Trouble as trouble:
            if isinstance(cause := trouble.__cause__ or trouble, NoAnswer):
                probe.saw("api", self._component, cause.signs)
            raise
        probe.saw("api", self._component, answer.signs(probe.secrets))
        probe.note(f"{method} {address} as {actor}: {answer.status}.")
        if answer.status in (THROTTLED, *GATEWAY_TROUBLE):
            raise Unreachable(f"{method} {address} answered {answer.status}")
        return answer

    def _filled(self, text: str) -> str:
        text = text.replace(f'"{NEW_ID}"', str(unused_id(self._unique)))
        return re.sub(re.escape(FRESH), lambda _: self.client.marker(), text.replace(UNIQUE, self._unique))

    def _resolved(self, template: str) -> str:
        """A parameter stands for the latest sample in its collection, or else for its configured value."""
        path, mark, query = self._filled(template).partition("?")
        address, given = "", self.client.options.get("parameters") or {}
        for part in path.split("/")[1:]:
            if not (name := re.fullmatch(r"\{(.+)\}", part)):
                address += f"/{part}"
            elif sample := self._samples.get(address):
                address = sample
            elif address not in self._samples and name[1] in given:
                address += f"/{quote(str(given[name[1]]), safe='')}"
            else:
                raise Blocked(f"no record is known for {part} in {path}")
        return address + mark + query


def _values(document: Any) -> Iterator[str]:
    """As they are without JSON's escapes."""
    if isinstance(document, dict | list):
        for inner in document.values() if isinstance(document, dict) else document:
            yield from _values(inner)
    else:
        yield document if isinstance(document, str) else json.dumps(document)


def _is_bare(document: Any) -> bool:
    """Empty, or an envelope around lists that all are, with at most their count and the like."""
    if not isinstance(document, dict):
        return document == []
    inner = [one for one in document.values() if isinstance(one, dict | list)]
    is_envelope = bool(inner) and document.keys().isdisjoint(IDENTIFIERS) and all(map(_is_bare, inner))
    return not document or is_envelope
