"""Sending requests to an API, and holding each answer against the contract and against what was written before."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ...core.contracts import Contract
from ...core.readings import Request
from ...core.workspace import Workspace
from ...sensors.contract import APIOperation, Checker
from ...sensors.support.calling import Answer, Client, markers_in
from ...sensors.support.items import MARKER
from ...sensors.support.traffic import GATEWAY_TROUBLE
from ...sensors.support.trouble import Blocked
from .subject import Subject

_QUEUED = 202


@dataclass
class Suspicion:
    kind: str
    what: str
    words: str
    signs: dict[str, Any]
    trail: list[Request] = field(default_factory=list)


def suspicions_of(subject: Subject, checker: Checker, operation: APIOperation, answer: Answer) -> list[Suspicion]:
    """From one answer alone. A refusal that the contract does not list is too common to count."""
    label, status = operation.label, answer.status
    if status >= 500 and not (status in (501, *GATEWAY_TROUBLE) and str(status) in operation.responses.status_codes):
        return [
            Suspicion("server_error", f"{label} {status}", f"{label} answered {status}", answer.signs(subject.secrets))
        ]
    found = [(one.what, one.words) for one in checker.departures(operation, answer)] if status < 400 else []
    if status < 300 and not checker.lists(operation, status):
        found = [(f"status {status}", "the contract does not list that status")]
    signs = {"breaks": "contract"}
    return [
        Suspicion("contract_violation", f"{label} {what}", f"{label} answered {status}, and {words}", signs)
        for what, words in found
    ]


class Examiner:
    def __init__(self, subject: Subject, contract: Contract) -> None:
        self._subject, self.checker = subject, Checker(contract, Workspace(subject.project).cache)
        self.client = Client(subject.settings, subject.component, contract.base, subject.secrets)
        self.actor = subject.config.usual_caller(subject.part)
        self.statuses: dict[str, Counter[int]] = {}
        """How often each operation has given each."""
        self._written: list[Request] = []
        self._sent = 0

    def send(self, request: Request) -> tuple[Answer, list[Suspicion]]:
        """What a creation or a deletion says of itself is no evidence, so its record is read afterwards."""
        body, path = request.body.encode("latin-1"), urlsplit(request.address).path.rstrip("/")
        answer = self.client.send(self.actor, request.method, request.address, body, request.headers, creates=True)
        if not (operation := self.checker.operation_at(request.method, request.address)):
            return answer, []
        self._sent += 1
        self.statuses.setdefault(operation.label, Counter())[answer.status] += 1
        found = suspicions_of(self._subject, self.checker, operation, answer)
        is_done = answer.is_success and answer.status != _QUEUED
        if request.method == "POST" and is_done:
            request.made, is_lost = self.client.adopt(self.actor, request.address, body, answer)
            if is_lost and "id" in answer.record and self._reads_by_id(path):
                found.append(_broken("lost_write", operation, f"answered {answer.status}, and its record is not there"))
        if request.method == "DELETE" and is_done and path in self.client.made:
            self.client.forget(path)
            if (read := self.client.send(self.actor, "GET", path)).is_marked(markers_in(read.body)):
                found.append(_broken("deleted_record_served", operation, "succeeded, and its record is still served"))
        for one in found:
            one.trail = [*self._written, request]
        self._written += [request] * (request.method not in ("GET", "HEAD") and answer.is_success)
        return answer, found

    def end_chain(self) -> int:
        """Gives how many requests it had."""
        self.client.tidy()
        sent, self._sent, self._written = self._sent, 0, []
        return sent

    def anew(self, old: Request, markers: dict[str, str], moved: dict[str, str]) -> Request:
        """With a fresh marker for each that `markers` lacks, and with the samples at their `moved` addresses."""

        def marked(text: str) -> str:
            return MARKER.sub(lambda one: markers.setdefault(one[0], self.client.marker()), text)

        holders = (one for one in moved if re.match(rf"{re.escape(one)}(?![^/?])", old.address))
        was = max(holders, key=len, default="")
        address = moved.get(was, "") + marked(old.address.removeprefix(was))
        return Request(method=old.method, address=address, headers=old.headers, body=marked(old.body))

    def replay(self, trail: list[Request]) -> tuple[Answer, list[Suspicion]]:
        """On new samples. Gives what came of the last request."""
        result, markers, moved = (Answer(), []), dict[str, str](), dict[str, str]()
        try:
            for old in trail:
                result = self.send(new := self.anew(old, markers, moved))
                if old.made and not new.made and old is not trail[-1]:
                    raise Blocked(f"its sample could not be made again: {result[0].status}")
                moved |= {old.made: new.made} if old.made else {}
        finally:
            self.end_chain()
        return result

    def _reads_by_id(self, collection: str) -> bool:
        reading = self.checker.operation_at("GET", f"{collection}/0")
        return bool(reading and re.search(r"\{(\w*_)?id\}/?$|Id\}/?$", reading.path))


def _broken(kind: str, operation: APIOperation, words: str) -> Suspicion:
    return Suspicion(kind, operation.label, f"{operation.label} {words}", {"breaks": "property"})
