"""The browser's traffic in a run, held against the same contract. It sends nothing."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from ...core.contracts import Contract
from ...core.readings import Reading
from ...core.words import counted, some_of
from ...core.workspace import Workspace
from ...sensors.contract import Checker
from ...sensors.exchanges import exchanges_in
from ...sensors.support.calling import base_of
from ...sensors.support.secrecy import MASK
from ...sensors.support.settings import origin
from .examining import suspicions_of
from .subject import Subject


def observe_traffic(subject: Subject, contract: Contract, traces: Iterable[Path]) -> list[Reading]:
    """Nothing at all, if the pages never called the API: nobody asked that they should."""
    assert subject.part.api
    checker = Checker(contract, Workspace(subject.project).cache)
    home = base_of(subject.part.api.url, subject.part.url, contract.base)
    base, held, unlisted, found = urlsplit(home).path, 0, set[str](), dict[str, Reading]()
    for method, url, answer in (one for trace in traces for one in exchanges_in(trace)):
        if origin(url) != origin(home) or not (path := urlsplit(url).path).startswith(f"{base}/"):
            continue
        if not (operation := checker.operation_at(method, path.removeprefix(base))):
            unlisted |= {f"{method} {path[:100]}"} if "json" in answer.headers.get("content-type", "") else set()
        elif MASK.encode() not in answer.body:  # With a secret taken out, it is no longer what the API said.
            held += answer.is_success
            for one in suspicions_of(subject, checker, operation, answer):
                where = f"{origin(url)}{path}"
                found.setdefault(
                    one.what, subject.reading(operation.label, "error", one.words, signs=one.signs, url=where)
                )
    if not held:
        return [*found.values()]
    evidence = [f"Called, and not in the contract: {some_of(sorted(unlisted), 5)}."] * bool(unlisted)
    summary = f"Of what it told the pages, Surveyor checked {counted(held, 'successful answer')}"
    return [*found.values(), subject.reading(f"{contract.name} at {home}", "success", summary, evidence=evidence)]
