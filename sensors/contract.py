"""An OpenAPI contract in the hands of Schemathesis: the cases that it generates, and where an answer departs from it.

Schemathesis sends nothing itself. Every case becomes a `Request`, which the caller sends or leaves.
"""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import hypothesis
import requests
import schemathesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import HypothesisException
from hypothesis.stateful import run_state_machine_as_test
from schemathesis import APIOperation, BaseSchema, Case, GenerationMode, Response
from schemathesis.checks import CHECKS, load_all_checks
from schemathesis.core.result import Ok
from schemathesis.errors import FailureGroup, SchemathesisError

from ..core.contracts import Contract
from ..core.errors import InputError
from ..core.readings import Request
from ..core.words import some_of
from .support.calling import Answer

_NOWHERE = "http://contract.invalid"
_CHECKS = ("content_type_conformance", "response_headers_conformance", "response_schema_conformance")
_UNSENT = 499
_STEPS = 8
_SET_BY_THE_CLIENT = ("user-agent", "accept", "accept-encoding", "connection", "content-length", "authorization")

Play = Callable[[Case], Answer | None]
"""Sends a case, or gives None for one that it leaves."""


class Enough(BaseException):
    """Ends a generation at once. Hypothesis would take an `Exception` for a failure, and play it again."""


@dataclass(frozen=True, order=True)
class Departure:
    """It quotes nothing of the answer, which may be anybody's data."""

    what: str
    words: str


class Checker:
    def __init__(self, contract: Contract, cache: Path) -> None:
        set_hypothesis_home_dir(cache / "hypothesis")
        load_all_checks()
        self._contract = contract
        try:
            found = list(_schema(contract.document).get_all_operations())
        except SchemathesisError as error:
            raise _invalid(contract, error) from None
        if problem := next((one.err() for one in found if not isinstance(one, Ok)), None):
            raise _invalid(contract, problem)
        self.operations: list[APIOperation] = [one.ok() for one in found if isinstance(one, Ok)]
        self._patterns = [(_pattern(one.path), one) for one in sorted(self.operations, key=_spelt_out_first)]

    def operation_at(self, method: str, address: str) -> APIOperation | None:
        path = urlsplit(address).path
        fitting = (one for pattern, one in self._patterns if one.method.upper() == method and pattern.fullmatch(path))
        return next(fitting, None)

    def lists(self, operation: APIOperation, status: int) -> bool:
        return operation.responses.find_by_status_code(status) is not None

    def departures(self, operation: APIOperation, answer: Answer) -> list[Departure]:
        case = operation.Case(path_parameters=dict.fromkeys(re.findall(r"\{(.+?)\}", operation.path), "0"))
        checks: Any = CHECKS.get_by_names(_CHECKS)
        try:
            if answer.status != 204 and operation.method.upper() != "HEAD":  # These have no body, and so no type.
                case.validate_response(_response(operation.method, answer), checks=checks)
        except FailureGroup as group:
            return _departures(group.exceptions)
        except SchemathesisError as error:
            raise _invalid(self._contract, error) from None
        return []

    def require_sound(self) -> None:
        """The schema of an answer is first looked at when an answer comes, so each is given one."""
        for operation in self.operations:
            for status in (int(code) for code in operation.responses.status_codes if re.fullmatch(r"2\d\d", code)):
                self.departures(operation, Answer(status, {"content-type": "application/json"}, b"null"))

    def generate(self, operation: APIOperation, play: Play, *, cases: int, seed: int, valid: bool = True) -> None:
        """An operation for which Schemathesis can make no case gets none."""
        mode = GenerationMode.POSITIVE if valid else GenerationMode.NEGATIVE

        @hypothesis.seed(seed)
        @_settings(cases)
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def each(case: Case) -> None:
            play(case)

        with _quietly(), suppress(HypothesisException, SchemathesisError):
            each()  # pyright: ignore[reportCallIssue]

    def generate_chains(self, labels: list[str], play: Play, end: Callable[[], None], *, cases: int, seed: int) -> None:
        """Sequences in which a call takes its values from an earlier answer, if the contract allows any."""
        with _quietly(), suppress(HypothesisException, SchemathesisError):
            # Links are inferred across a whole document, which in a large one takes seconds.
            document = self._contract.document
            paths = {path: document["paths"][path] for path in (label.partition(" ")[2] for label in labels)}
            machine: Any = _schema(document | {"paths": paths}).include(name=labels).as_state_machine()

            @hypothesis.seed(seed)
            class Chain(machine):
                def call(self, case: Case, **_: Any) -> Response:
                    return _response(case.method, play(case) or Answer(_UNSENT))

                def validate_response(self, *_: Any, **__: Any) -> None:
                    """`play` has."""

                def teardown(self) -> None:
                    end()

            run_state_machine_as_test(Chain, settings=_settings(cases))


def request_of(case: Case) -> Request | None:
    """None for a case that HTTP cannot carry."""
    try:
        sent = requests.Request(**case.as_transport_kwargs(base_url=_NOWHERE)).prepare()
        headers = {name.lower(): str(value) for name, value in sent.headers.items()}
        body = sent.body.encode() if isinstance(sent.body, str) else sent.body if isinstance(sent.body, bytes) else b""
    except (ValueError, TypeError, SchemathesisError, requests.RequestException):
        return None
    headers = {
        name: value for name, value in headers.items() if name not in _SET_BY_THE_CLIENT and "schemathesis" not in name
    }
    if not all(text.isascii() and text.isprintable() for pair in headers.items() for text in pair):
        return None
    return Request(method=case.method.upper(), address=sent.path_url, headers=headers, body=body.decode("latin-1"))


def _schema(document: dict[str, Any]) -> BaseSchema:
    generation = {"with-security-parameters": False, "allow-x00": False, "database": "none"}
    config = schemathesis.Config.from_dict({"base-url": _NOWHERE, "generation": generation})
    return schemathesis.openapi.from_dict(deepcopy(document), config=config)  # It writes its links into the document.


def _settings(cases: int) -> hypothesis.settings:
    """Reducing is left to the caller, who can tell which calls may be repeated."""
    unchecked: Any = list(hypothesis.HealthCheck)
    return hypothesis.settings(
        max_examples=cases,
        stateful_step_count=_STEPS,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=unchecked,
        verbosity=hypothesis.Verbosity.quiet,
    )


@contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"):
        yield


def _response(method: str, answer: Answer) -> Response:
    headers: Mapping[str, list[str]] = {name: [value] for name, value in answer.headers.items()}
    return Response(answer.status, headers, answer.body, requests.Request(method, _NOWHERE).prepare(), 0, True)


def _departures(failures: Sequence[Any]) -> list[Departure]:
    """A server that sends null for what is absent does so in many fields, and that is one fault."""
    nulls = [one for one in failures if getattr(one, "instance", ...) is None]
    found = sorted({_departure(one) for one in failures if all(one is not other for other in nulls)})
    places = some_of(sorted({*map(_place, nulls)}))
    return found + [Departure("null", f"the contract allows no null for {places}")] * bool(nulls)


def _place(failure: Any) -> str:
    place = "".join("[]" if isinstance(part, int) else f".{part}" for part in failure.instance_path).lstrip(".")
    return place[:100] or ("a header" if "header" in failure.title else "the body")


def _departure(failure: Any) -> Departure:
    if not hasattr(failure, "schema_path"):
        return Departure(type(failure).__name__, failure.title.lower())
    place, rule = _place(failure), [*failure.schema_path][-1:]
    if rule == ["required"] and (missing := re.match(r'"(.{1,80}?)" is a required', failure.validation_message)):
        return Departure(f"{place} required {missing[1]}", f"{place} lacks the required field {missing[1]}")
    kinds = {bool: "a boolean", str: "a string", list: "a list", dict: "an object"}
    kind, keyword = kinds.get(type(failure.instance), "a number"), "".join(map(str, rule)) or "schema"
    return Departure(f"{place} {keyword}", f"{place} is {kind}, against the contract's “{keyword}”")


def _pattern(path: str) -> re.Pattern[str]:
    return re.compile("[^/]+".join(map(re.escape, re.split(r"\{.+?\}", path.rstrip("/")))) + "/?")


def _spelt_out_first(operation: APIOperation) -> list[tuple[bool, int]]:
    return [("{" in part, -len(re.sub(r"\{.+?\}", "", part))) for part in operation.path.split("/")]


def _invalid(contract: Contract, error: Exception) -> InputError:
    said = " ".join(str(error).split())[:300]
    message = f"The contract of {contract.component} cannot be used. {contract.name}: {said}"
    return InputError("contract_invalid", message, component=contract.component)
