"""OpenAPI 2, 3.0 and 3.1: endpoints, and the schemas that they take and give."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from ...core.knowledge import Attribute, Knowledge, Permission, Route, Schema
from ...core.record import Source
from .naming import entity_at, entity_of
from .references import References
from .sources import SourceFile, refusal
from .trees import MAX_STEPS, Node, read_tree

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_MAX_CHOICES = 30
_SERVER = re.compile(r"(?:(?:[^/]*:)?//(?:[^/]*@)?(?P<host>[^/]*))?(?P<base>[^?#]*)")


def read_contract(file: SourceFile, into: Knowledge) -> None:
    try:
        document = read_tree(file.path)
    except ValueError as error:
        raise refusal(file, str(error)) from None
    version = document.text("openapi") or document.text("swagger") if isinstance(document, Node) else ""
    if not version:
        raise refusal(file, "it has no top-level `openapi` or `swagger`, so it is no contract", "unsupported_format")
    if not re.match(r"(2|3|2\.0|3\.[01])($|\.\d+)", version) or re.match(r"3\.[2-9]", version):
        raise refusal(file, f"it is OpenAPI {version[:10]}, and 2.0, 3.0 and 3.1 are read", "unsupported_format")
    _Contract(file, document).read(into)


class _Contract:
    def __init__(self, file: SourceFile, document: Node) -> None:
        self._file = file
        self._document = document
        self._references = References(file, document)
        self._names: dict[int, str] = {}
        self._waiting: deque[tuple[Node, Schema]] = deque()
        self._read: dict[tuple[int, str, bool | None], Attribute] = {}
        """Many schemas may inherit one property."""
        self._steps = 0

    def read(self, into: Knowledge) -> None:
        document, follow = self._document, self._references.follow
        components = follow(document.node("components"))
        for listed in (follow(document.node("definitions")), follow(components.node("schemas"))):
            for name in listed:
                node, source = listed.node(name), self._references.source(listed, name)
                if (target := follow(node)).file != node.file:
                    node, source = target, self._references.source(target)
                self._enrol(node, name, entity_of(name), source)
        knows_credentials = bool(components.get("securitySchemes") or document.get("securityDefinitions"))
        endpoints, schemas = list(self._endpoints(knows_credentials)), []
        while self._waiting:
            node, schema = self._waiting.popleft()
            schema.fields += self._fields(node, schema)
            schemas.append(schema)
        into.endpoints += endpoints
        into.schemas += schemas
        into.permissions += [
            Permission(subject=str(e), needs=one, source=e.source) for e in endpoints for one in e.needs
        ]
        into.skipped += self._references.problems.values()

    def _step(self, count: int = 1) -> None:
        self._steps += count
        if self._steps > MAX_STEPS:
            raise refusal(
                self._file, f"its references and aliases unfold to over {MAX_STEPS:,} parts", "file_too_large"
            )

    def _endpoints(self, knows_credentials: bool) -> Iterator[Route]:
        paths = self._references.follow(self._document.node("paths"))
        for path in (path for path in paths if path.startswith("/")):
            item = self._references.follow(paths.node(path))
            for method in (method for method in item if method in _METHODS):
                operation = self._references.follow(item.node(method))
                host, base = self._server(operation, item, self._document)
                security = (operation if "security" in operation else self._document).nodes("security")
                is_open = not security or not all(security)
                route = Route(
                    method=method.upper(),
                    path=path.partition("?")[0],
                    origin="contract",
                    source=self._references.source(item, method),
                    name=(operation.text("summary") or operation.text("operationId"))[:200],
                    serves="data",
                    host=host,
                    base=base,
                    needs=[] if is_open else [" or ".join(map(_credentials, security))],
                    public=is_open and knows_credentials,
                )
                self._add_request(route, operation, item)
                self._add_answers(route, operation)
                yield route

    def _server(self, *levels: Node) -> tuple[str, str]:
        server = next((servers[0] for level in levels if (servers := level.nodes("servers"))), None)
        if server is None:
            return self._document.text("host"), self._document.text("basePath").rstrip("/")
        defaults = server.node("variables")
        url = re.sub(r"{(\w+)}", lambda name: defaults.node(name[1]).text("default") or name[0], server.text("url"))
        found = _SERVER.match(url)
        assert found
        return found["host"] or "", found["base"].rstrip("/") if found["base"].startswith("/") else ""

    def _add_request(self, route: Route, operation: Node, item: Node) -> None:
        follow, name, entity = self._references.follow, f"{route.method} {route.path}", entity_at(route.path)
        given = map(follow, [*item.nodes("parameters"), *operation.nodes("parameters")])
        bodies, in_form = self._bodies(follow(operation.node("requestBody"))), []
        for (place, key), one in {(one.text("in"), one.text("name")): one for one in given}.items():
            if place == "body":
                bodies.append(one.node("schema"))
            elif key:
                source, shape = self._references.source(one, "name"), one.node("schema") or one
                field = self._field(key, shape, source, required=one.get("required") is True)
                (in_form if place == "formData" else route.parameters).append(field)
        route.takes = self._named(bodies, name, entity) + [name] * bool(in_form)
        if in_form:
            form = Schema(name=name, entity=entity, origin="contract", source=route.source, fields=in_form)
            self._waiting.append((Node(operation.file, operation.line), form))

    def _add_answers(self, route: Route, operation: Node) -> None:
        answers = self._references.follow(operation.node("responses"))
        route.statuses = [status for status in answers if not status.startswith("x-")]
        given = [self._references.follow(answers.node(status)) for status in route.statuses]
        route.gives = self._named([body for one in given for body in (one.node("schema"), *self._bodies(one))], "", "")

    @staticmethod
    def _bodies(message: Node) -> list[Node]:
        content = message.node("content")
        return [content.node(kind).node("schema") for kind in content]

    def _named(self, nodes: list[Node], name: str, entity: str) -> list[str]:
        """The schemas that these are or hold. One without a name of its own gets `name`, or is only looked through."""
        found, seen = [], set()
        for node in (queue := [*nodes]):
            self._step()
            trail = self._references.trail(node)
            if not (target := trail[-1]) or id(target) in seen:
                continue
            seen.add(id(target))
            if id(target) not in self._names and "properties" in target and (own := _last_part(trail) or name):
                self._enrol(target, own, entity if own == name else entity_of(own), self._references.source(target))
            found += filter(None, [self._names.get(id(target))])
            if self._names.get(id(target), name) == name:
                properties = target.node("properties")
                queue += [target.node("items"), *(properties.node(key) for key in properties if not name)]
                queue += [part for key in ("allOf", "oneOf", "anyOf") for part in target.nodes(key)]
        return list(dict.fromkeys(found))

    def _enrol(self, node: Node, name: str, entity: str, source: Source) -> None:
        self._names.setdefault(id(node), name)
        self._waiting.append((node, Schema(name=name, entity=entity, origin="contract", source=source)))

    def _parts(self, node: Node) -> list[Node]:
        """All that a value must meet: the schema, what it refers to, its `allOf`, and a sole alternative to null."""
        parts, seen = [node], {id(node)}
        for part in parts:
            choices = [one for key in ("anyOf", "oneOf") for one in part.nodes(key) if one.get("type") != "null"]
            more = [self._references.target(part), *part.nodes("allOf"), *choices * (len(choices) == 1)]
            self._step(len(more))
            for one in more:
                if one is not None and id(one) not in seen:
                    seen.add(id(one))
                    parts.append(one)
        return parts

    def _fields(self, node: Node, schema: Schema) -> list[Attribute]:
        parts, fields = self._parts(node), {}
        required = {name for part in parts for name in part.listed("required") if isinstance(name, str)}
        for properties in (part.node("properties") for part in parts):
            self._step(len(properties))
            for name in (name for name in properties if name not in fields):
                is_required = name in required if required else None
                if (key := (id(properties), name, is_required)) not in self._read:
                    shape, source = properties.node(name), self._references.source(properties, name)
                    self._read[key] = self._field(name, shape, source, required=is_required)
                    self._named([shape], f"{schema.name[-100:]}.{name}", entity_of(name))
                fields[name] = self._read[key]
        return list(fields.values())

    def _field(self, name: str, shape: Node, source: Source, *, required: bool | None) -> Attribute:
        parts = self._parts(shape)

        def text(key: str) -> str:
            return next(filter(None, (part.text(key) for part in parts)), "")[:200]

        def numbers(key: str) -> list[Any]:
            return [found for part in parts if (found := part.number(key)) is not None]

        def bounds(key: str, inwards: int) -> list[Any]:
            """An exclusive bound is a flag up to 3.0 and a number from 3.1. Only for integers is there a next value."""
            flag = f"exclusive{key.title()}"
            is_flagged = any(part.get(flag) is True for part in parts)
            exclusive = numbers(flag) + numbers(key) * is_flagged
            return numbers(key) * (not is_flagged) + [one + inwards for one in exclusive if kind == "integer"]

        kind = text("type") or next(
            (t for p in parts for t in p.listed("type") if isinstance(t, str) and t != "null"), ""
        )
        choices = next(filter(None, (part.listed("enum") for part in parts)), [])
        return Attribute(
            name=name,
            source=source,
            label=shape.text("title")[:80],
            type=kind,
            required=None if any(part.get("readOnly") is True for part in parts) else required,
            min_length=max(map(int, numbers("minLength")), default=None),
            max_length=min(map(int, numbers("maxLength")), default=None),
            minimum=max(bounds("minimum", 1), default=None),
            maximum=min(bounds("maximum", -1), default=None),
            format=text("format") if kind == "string" and text("format") not in ("password", "binary") else "",
            pattern=text("pattern"),
            choices=[str(one)[:80] for one in choices[:_MAX_CHOICES] if isinstance(one, str | int | float)],
        )


def _credentials(requirement: Node) -> str:
    scopes = {name: [one for one in requirement.listed(name) if isinstance(one, str)] for name in requirement}
    return " and ".join(name + f"({', '.join(listed)})" * bool(listed) for name, listed in scopes.items())


def _last_part(trail: list[Node]) -> str:
    """The name that the last reference gives to what it leads to."""
    file, _, pointer = trail[-2].text("$ref").partition("#") if trail[1:] else ("", "", "")
    return unquote(pointer.rpartition("/")[2] or PurePosixPath(file).stem)
