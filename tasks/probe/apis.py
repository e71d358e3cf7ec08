"""The API sensor's readings: each fault that a replay confirms, and how much of the contract was reached."""

import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

from ...core.contracts import Contract
from ...core.readings import Fault, Reading, Request
from ...core.words import counted, some_of
from ...sensors.support.calling import VISITOR, NoAnswer
from ...sensors.support.kinds import THROTTLED
from ...sensors.support.trouble import InDoubt, Trouble
from .examining import Examiner, Suspicion
from .generation import Generation
from .pages import unanswered
from .reduction import reduced
from .subject import Subject

MAX_FAULTS = 100
_REDUCING_S = 5


def observe_api(subject: Subject, contract: Contract) -> list[Reading]:
    config, examiner = subject.part.api, Examiner(subject, contract)
    assert config
    with closing(examiner.client.writes):
        (generation := Generation(examiner, contract, config, subject.config.seed)).run()
        whole = _whole(subject, contract, examiner, generation)
        faults = [_pursue(subject, examiner, one) for one in list(generation.suspicions.values())[:MAX_FAULTS]]
        silences = [_silence(subject, label, trouble) for label, trouble in generation.silences.items()]
        doubts = [one for one in examiner.client.writes.trouble if one not in generation.silences.values()]
    if (more := len(generation.suspicions) - MAX_FAULTS) > 0:
        whole.evidence.append(f"{counted(more, 'further departure')} from the contract went unexamined.")
    return [*faults, *silences, *(_silence(subject, "a write", one) for one in doubts[:1]), whole]


def replay_requests(subject: Subject, contract: Contract, fault: Fault) -> Reading:
    examiner = Examiner(subject, contract)
    with closing(examiner.client.writes):
        return _replayed(subject, examiner, fault)


def _pursue(subject: Subject, examiner: Examiner, suspicion: Suspicion) -> Reading:
    *before, last = suspicion.trail

    def shows(some: list[Request]) -> bool:
        with suppress(Trouble):
            return any(
                (one.kind, one.what) == (suspicion.kind, suspicion.what) for one in examiner.replay([*some, last])[1]
            )
        return False

    trail = [*reduced(before, shows, _REDUCING_S), last]
    reading = _replayed(subject, examiner, subject.fault(suspicion.kind, suspicion.what, requests=trail))
    if reading.has_failed:
        return reading
    summary = subject.secrets.scrub(f"{suspicion.words} once, and a replay did not show that again.")
    return reading.model_copy(update={"outcome": "unclassifiable", "summary": summary})


def _replayed(subject: Subject, examiner: Examiner, fault: Fault) -> Reading:
    fault, last = fault.model_copy(update={"confirmed": False}), fault.requests[-1]
    name, url = f"{last.method} {last.address[:200]}", examiner.client.url + last.address[:200]
    known = {"fault": fault, "url": url, "evidence": [*map(_told, fault.requests)]}
    try:
        answer, found = examiner.replay(fault.requests)
    except Trouble as trouble:
        return subject.reading(name, "unclassifiable", f"It could not be replayed: {trouble}", **known)
    if same := next((one for one in found if (one.kind, one.what) == (fault.kind, fault.what)), None):
        fault.confirmed = True
        return subject.reading(name, "error", same.words, signs=same.signs, **known)
    # A refusal, or a crash in place of a wrong answer, shows nothing about the fault.
    is_refusal = answer.status in (401, 403, THROTTLED)
    is_gone = answer.status < 500 and not is_refusal if fault.kind == "server_error" else answer.is_success
    return subject.reading(name, "success" if is_gone else "unclassifiable", f"It answered {answer.status}", **known)


def _told(request: Request) -> str:
    body = request.body.encode("latin-1").decode(errors="replace")[:300]
    return f"{request.method} {request.address[:300]}" + f" with {shlex.quote(body)}" * bool(body)


def _silence(subject: Subject, label: str, trouble: Trouble) -> Reading:
    cause, in_doubt = trouble.__cause__ or trouble, isinstance(trouble, InDoubt)
    if isinstance(cause, NoAnswer) and not in_doubt:
        return unanswered(subject, label, cause)
    return subject.reading(label, "unclassifiable", str(trouble), in_doubt=in_doubt)


def _whole(subject: Subject, contract: Contract, examiner: Examiner, generation: Generation) -> Reading:
    statuses, name = examiner.statuses, f"{contract.name} at {examiner.client.url}"
    reached = {label for label, its in statuses.items() if any(200 <= status < 300 for status in its)}
    guarded = {f"{one.method} {one.path}" for one in contract.endpoints if one.needs} & {*statuses}
    every = sum(statuses.values(), Counter[int]())
    evidence = [*_coverage(examiner, generation, reached)]
    if generation.is_throttled:
        return subject.reading(
            name, "failed_to_start", "It answered 429, too many requests", signs={"http": THROTTLED}, evidence=evidence
        )
    # Some of what a contract guards is often open to all, and invalid input may be turned down before anybody is asked.
    shut_out = {label for label in guarded or statuses if 401 in statuses[label]}
    if examiner.actor != VISITOR and shut_out and not _is_known(examiner, reached, guarded):
        summary = f"It does not accept the credentials of {examiner.actor}: {some_of(sorted(shut_out))} answered 401"
        return subject.reading(name, "failed_to_start", summary, signs={"http": 401}, evidence=evidence)
    if not reached:
        summary = f"None of {counted(every.total(), 'request')} was answered with a success, so nothing was checked"
        return subject.reading(name, "empty", summary, evidence=evidence)
    whole = counted(len(examiner.checker.operations), "operation")
    summary = f"In {counted(every.total(), 'request')}, {len(reached)} of {whole} succeeded and were checked"
    return subject.reading(name, "success", summary, evidence=evidence)


def _is_known(examiner: Examiner, reached: set[str], guarded: set[str]) -> bool:
    """Where the contract says nothing of credentials, a success shows them to be good only if a visitor has none."""
    if guarded:
        return bool(reached & guarded)
    for method, path in (label.split(" ", 1) for label in sorted(reached)):
        try:
            if method != "GET" or "{" in path or not examiner.client.send(VISITOR, "GET", path).is_success:
                return True
        except Trouble:  # Nobody can call without the configured headers.
            return True
    return False


def _coverage(examiner: Examiner, generation: Generation, reached: set[str]) -> Iterator[str]:
    operations, statuses = examiner.checker.operations, examiner.statuses
    yield f"Sent as {examiner.actor}, with {counted(generation.chains, 'chain')} of calls that build on each other."
    yield f"Of those that write, {sum(not label.startswith(('GET', 'HEAD')) for label in reached)} succeeded."
    for why, number in Counter(generation.left_alone.values()).items():
        yield f"{counted(number, 'operation')} left alone: {why}."
    if missed := [one.label for one in operations if one.label not in {*reached, *generation.left_alone}]:
        yield f"Never seen to succeed: {some_of(missed, 5)}."
    unlisted = [
        f"{status} for {one.label}"
        for one in operations
        for status in sorted(statuses.get(one.label, ()))
        if 300 <= status < 500 and not examiner.checker.lists(one, status)
    ]
    if unlisted:
        yield f"Not in the contract, and not counted as faults: {some_of(unlisted, 5)}."
    if generation.ran_out:
        yield "api.budget ran out before every case was sent."
