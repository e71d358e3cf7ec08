"""Where sources cannot both be right. That one is silent on a rule is no disagreement."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from ...core.knowledge import Disagreement, Knowledge, Origin, Route, Side, Tie
from ...core.record import digest
from ...core.requirements import Requirement
from .addresses import RouteIndex
from .fields import Declared, Fields
from .naming import cues, words_of
from .stated import Rule, Stated, stated_rules
from .traffic import own_hosts

_BOUNDS: dict[Rule, str] = {
    "max_length": "at most {} characters",
    "min_length": "at least {} characters",
    "maximum": "{} or less",
    "minimum": "{} or more",
}
_DECLARING: tuple[Origin, ...] = ("code", "contract")


def compare(knowledge: Knowledge, requirements: Sequence[Requirement]) -> None:
    """Fills in `ties` and `disagreements`."""
    fields, found = Fields(knowledge), []
    for stated in stated_rules(requirements, knowledge.facts, fields) if fields.by_name else ():
        for origin in _DECLARING:
            if declared := _deciding(fields.by_name[stated.key], origin, stated.rule, stated.value):
                value, side = getattr(declared.field, stated.rule), _side(declared, stated.rule)
                # "Not negative" is the only lowest value that is stated, and any higher one keeps it.
                agrees = value >= stated.value if stated.rule == "minimum" else value == stated.value
                if stated.requirement:
                    tie = {"requirement": stated.requirement, "digest": digest(stated.text), "subject": str(declared)}
                    knowledge.ties.append(Tie(**tie, side=side, agrees=agrees))
                found += [] if agrees else [_against_statement(stated, declared, side)]
    for declarations in fields.by_name.values():
        found += _between_declarations(declarations)
    if knowledge.endpoints:
        listed = RouteIndex(knowledge.endpoints)
        found += [*_calls(knowledge, listed), *_routes(knowledge, listed), *_unbuilt(knowledge)]
    first = {one.message: one for one in reversed(found)}  # A contract may be kept both as JSON and as YAML.
    knowledge.disagreements = [one for one in found if first[one.message] is one]


def _says(rule: Rule, value: object) -> str:
    return ("required" if value else "optional") if rule == "required" else _BOUNDS[rule].format(value)


def _side(declared: Declared, rule: Rule) -> Side:
    says = _says(rule, getattr(declared.field, rule))
    return Side(origin=declared.schema.origin, says=says, source=declared.field.source)


def _deciding(declarations: list[Declared], origin: Origin, rule: Rule, expected: object = None) -> Declared | None:
    """A value passes a form and then a model, so the strictest counts. Of two namesakes, either may be meant."""
    saying = [one for one in declarations if one.schema.origin == origin and getattr(one.field, rule) is not None]
    agreeing = [one for one in saying if getattr(one.field, rule) == expected]
    if rule == "required":  # It may be needed to make a record and not to change one, or be always in an answer.
        return next(iter(agreeing or [one for one in saying if not _is_aside(one.schema.name)]), None)
    saying = [one for one in saying if one in agreeing or all(one.schema.name != a.schema.name for a in agreeing)]
    strictest = min if rule in ("max_length", "maximum") else max
    return strictest(saying, key=lambda one: getattr(one.field, rule), default=None)


def _is_aside(name: str) -> bool:
    return bool(set(words_of(name).split()) & set(cues("not_for_making")))


def _disagreement(kind: str, subject: str, message: str, *sides: Side, requirement: str = "") -> Disagreement:
    said = {"kind": kind, "subject": subject, "message": message, "sides": sides, "requirement": requirement}
    return Disagreement.model_validate(said)


def _against_statement(stated: Stated, declared: Declared, side: Side) -> Disagreement:
    says, origin = _says(stated.rule, stated.value), "requirement" if stated.requirement else "document"
    who = stated.requirement or f"“{stated.text}”"
    message = f"For {declared}, {who} says {says}, and the {side.origin} says {side.says}."
    own = Side(origin=origin, says=says, source=stated.source)
    kind = "required" if stated.rule == "required" else "limit"
    return _disagreement(kind, str(declared), message, own, side, requirement=stated.requirement)


def _between_declarations(declarations: list[Declared]) -> Iterator[Disagreement]:
    for rule in _BOUNDS:
        if promised := _deciding(declarations, "contract", rule):
            built = _deciding(declarations, "code", rule, getattr(promised.field, rule))
            if built and getattr(built.field, rule) != getattr(promised.field, rule):
                one, other = _side(promised, rule), _side(built, rule)
                message = f"For {built}, the contract says {one.says}, and the code says {other.says}."
                yield _disagreement("limit", str(built), message, one, other)


def _of(route: Route, says: str = "") -> Side:
    return Side(origin=route.origin, says=says or str(route), source=route.source)


def _calls(knowledge: Knowledge, listed: RouteIndex) -> Iterator[Disagreement]:
    """Calls to other people's servers, for files and for the browser's own checks are nobody's contract."""
    calls = [call for call in knowledge.calls if call.serves == "data" and call.method != "OPTIONS"]
    hosts = {"", *own_hosts(knowledge.calls), *(endpoint.host for endpoint in knowledge.endpoints)}
    hosts |= {call.host for call in calls for one in listed.serving(call) if one.path.strip("/")[:1] not in ("", "{")}
    for call in (call for call in calls if call.host in hosts):
        if not (endpoints := listed.serving(call)):
            if not (call.method in ("GET", "HEAD") and re.search(r"\.\w+$|/_\w+/", call.path)):
                how = "was called" if call.origin == "traffic" else "is called by the code"
                yield _disagreement("unlisted_call", str(call), f"{call} {how}, and no contract lists it.", _of(call))
            continue
        promised = {status.upper() for endpoint in endpoints for status in endpoint.statuses}
        others = [one for one in call.statuses if one != "304" and not promised & {one, f"{one[0]}XX", "DEFAULT"}]
        if others and promised:
            seen, known = ", ".join(others), ", ".join(endpoints[0].statuses)
            message = f"{call} answered {seen}, and the contract lists only {known}."
            yield _disagreement("unlisted_status", str(call), message, _of(call, seen), _of(endpoints[0], known))


def _routes(knowledge: Knowledge, listed: RouteIndex) -> Iterator[Disagreement]:
    """Only where the code that was read is evidently what a contract describes."""
    routes = [route for route in knowledge.routes if route.serves != "page"]
    sure = [(route, listed.serving(route)) for route in routes if not route.floating]
    matched = [route for route, endpoints in sure if endpoints and route.path != "/"]
    files = {route.source.path for route in matched}
    area = posixpath.commonpath([route.path for route in matched]).rstrip("/") if matched else ""
    for route, endpoints in sure:
        is_beside = route.source.path in files or (area and route.path.startswith(f"{area}/"))
        if not endpoints and is_beside and route.method not in ("HEAD", "OPTIONS"):
            message = f"The code serves {route}, and no contract lists it."
            yield _disagreement("unlisted_route", str(route), message, _of(route))
        elif endpoints and route.method != "*" and route.needs and all(one.public for one in endpoints):
            needs = ", ".join(route.needs)
            message = f"For {route}, the contract asks for no credentials, and the code has {needs}."
            yield _disagreement("access", str(route), message, _of(endpoints[0], "open to anyone"), _of(route, needs))


def _unbuilt(knowledge: Knowledge) -> Iterator[Disagreement]:
    """A route whose prefix is not known may be any endpoint that ends like it, and is proof of none."""
    placed = RouteIndex(route for route in knowledge.routes if not route.floating)
    maybe = RouteIndex(route for route in knowledge.routes if route.floating)
    by_contract: dict[tuple[str, str], list[Route]] = {}
    for endpoint in knowledge.endpoints:
        by_contract.setdefault((endpoint.host, endpoint.base), []).append(endpoint)
    for endpoints in by_contract.values():
        unplaced = [endpoint for endpoint in endpoints if not placed.serving(endpoint)]
        for endpoint in unplaced if len(unplaced) * 2 <= len(endpoints) else []:
            if not maybe.serving(endpoint):
                message = f"The contract lists {endpoint}, and no route for it was found in the code."
                yield _disagreement("unbuilt", str(endpoint), message, _of(endpoint))
