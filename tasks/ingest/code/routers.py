"""Routes that are added to a router object (Flask, FastAPI, Express and their like), or to a NestJS controller."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..addresses import joined
from .codebase import Codebase
from .handlers import Guard, Served, behind, guards_among, guards_of
from .outline import Call, Class, Function, Value, known, last_name

_MAX_PLACES = 20
Router = Call | str
"""The call that made it, or its name where that call is out of sight."""


@dataclass(frozen=True)
class _Place:
    """Where a router hangs."""

    prefix: str = ""
    guards: list[Guard] = field(default_factory=list)
    floating: bool = False


class Routers:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._mounts: defaultdict[Router, list[tuple[Router, Call]]] = defaultdict(list)
        self._middleware: defaultdict[Router, list[Call]] = defaultdict(list)
        self._places: dict[Router, list[_Place]] = {}
        for call in codebase.calls(*known("mounts")):
            if parent := self._router(call.on):
                children = [child for child in map(self._made, call.args) if child]
                for child in children:
                    self._mounts[child].append((parent, call))
                self._middleware[parent] += [call] * (call.name == "use" and not children)
        for call in codebase.calls("Api"):
            if parent := self._router(call.argument(0)):
                self._mounts[call].append((parent, Call("Api", call.scope, call.line)))

    def served(self) -> Iterator[Served]:
        for unit in self._codebase.units:
            decorated = {call: one for one in [*unit.functions, *unit.classes] for call in one.decorators}
            for call in unit.calls:
                if (own := self._own(call, decorated.get(call))) and (router := self._router(call.on)):
                    yield from self._placed(router, call, own)

    def _made(self, value: Value) -> Call | None:
        """The router that a value stands for, through `router.routes()` and a function that makes one."""
        meant = self._codebase.resolve(value)
        if not isinstance(meant, Call):
            return None
        first = meant.chain[0]
        inner = [self._codebase.resolve(first.on)]
        if isinstance(maker := self._codebase.definition(first), Function):
            inner += maker.calls
            if not any(call.name in (*known("mounts"), *known("methods")) for call in maker.calls):
                # It hands each caller an empty router of their own.
                return first if any(map(self._kinds, maker.calls)) else None
        return next((one for one in (first, *inner) if isinstance(one, Call) and self._kinds(one)), None)

    def _kinds(self, call: Call) -> set[str]:
        """Which frameworks' routers a call makes, itself or as a subclass."""
        made = self._codebase.definition(call)
        names = {call.name, *(self._codebase.base_names(made) if isinstance(made, Class) else ())}
        return names.intersection(known("applications") + known("routers"))

    def _router(self, value: Value) -> Router | None:
        name = last_name(value.chain[0].on if isinstance(value, Call) else value)
        return self._made(value) or (name if name in known("application_names") + known("router_names") else None)

    def _own(self, call: Call, decorated: Function | Class | None) -> list[Served]:
        """The routes that a call would add, were it made on a router."""
        codebase, is_python = self._codebase, call.scope.unit.language == "python"
        path, handler, before = call.argument(0, "path", "rule"), decorated, []
        if call.name in ("add_url_rule", "add_api_route"):
            handler = call.options.get("view_func") or call.options.get("endpoint") or [None, *call.args[1:]][-1]
        elif call.name == "add_resource":
            path, handler = call.argument(1), call.argument(0)
        elif call.name not in (*known("methods"), "all", "route", "api_route") or (is_python and not decorated):
            return []
        elif not is_python:
            stem = next((one for one in call.chain[:-1] if one.name == "route"), None)
            path, rest = (stem.argument(0), call.args) if stem else (path, call.args[1:])
            if call.name == "route" or not rest:
                return []
            *before, handler = rest
        guards = guards_among(codebase, [call.options.get("dependencies")], call.source)
        return [
            Served(method, text, call.source, handler, guards, before=before)
            for text in map(codebase.text, codebase.items(path))
            if text is not None and text[:1] in ("", "/", "*")
            for method in self._methods(call, handler)
        ]

    def _methods(self, call: Call, handler: Value) -> list[str]:
        if call.name in (*known("methods"), "all"):
            return ["*" if call.name == "all" else call.name.upper()]
        named = [self._codebase.text(one) or "*" for one in self._codebase.items(call.options.get("methods"))]
        views = [view for view in behind(self._codebase, handler)[0] if isinstance(view, Class)]
        defined = [name for view in views for name in view.methods if name in known("methods")]
        return [name.upper() for name in named or defined or ["get"]]

    def _placed(self, router: Router, call: Call, own: list[Served]) -> Iterator[Served]:
        is_data = isinstance(router, Call) and self._kinds(router).intersection(known("data_routers"))
        for place in self._where(router):
            for served in own:
                yield replace(
                    served,
                    path=joined(place.prefix, served.path),
                    guards=place.guards + self._used_before(router, call, served.path) + served.guards,
                    floating=place.floating,
                    serves="data" if is_data else "unknown",
                )

    def _used_before(self, router: Router, call: Call, path: str) -> list[Guard]:
        """Middleware guards what is added after it, below its own path."""
        return [
            guard
            for use in self._middleware[router]
            if use.scope.unit is call.scope.unit and use.line < call.line
            if f"{path}/".startswith(f"{(self._codebase.text(use.argument(0)) or '').rstrip('/*')}/")
            for guard in guards_among(self._codebase, use.args, use.source)
        ]

    def _where(self, router: Router) -> list[_Place]:
        if isinstance(router, str):
            return [_Place(floating=router not in known("application_names"))]
        if router not in self._places:
            self._places[router] = [_Place(floating=True)]  # For a router that is mounted inside itself.
            places = [
                self._own_place(self._mounted(above, parent, mount), router, has_prefix="url_prefix" in mount.options)
                for parent, mount in self._mounts[router]
                for above in self._where(parent)
            ]
            alone = self._own_place(_Place(floating=self._kinds(router).isdisjoint(known("applications"))), router)
            self._places[router] = places[:_MAX_PLACES] or [alone]
        return self._places[router]

    def _mounted(self, above: _Place, parent: Router, mount: Call) -> _Place:
        codebase, options = self._codebase, self._codebase.options(mount)
        others = [one for one in mount.args if not self._made(one)]
        guards = guards_among(codebase, [options.get("dependencies"), *others], mount.source)
        given = options.get("url_prefix", options.get("prefix"))
        first = others[0] if others and others[0] is mount.args[0] else None
        if not (isinstance(codebase.resolve(first), Call | Function) or guards_among(codebase, [first], mount.source)):
            given = given if first is None else first
        return self._extended(above, given, self._used_before(parent, mount, codebase.text(given) or "") + guards)

    def _own_place(self, above: _Place, router: Call, *, has_prefix: bool = False) -> _Place:
        """In Flask, the prefix that a blueprint is registered with replaces its own."""
        options = self._codebase.options(router)
        given = None if has_prefix else options.get("url_prefix", options.get("prefix"))
        return self._extended(above, given, guards_among(self._codebase, [options.get("dependencies")], router.source))

    def _extended(self, above: _Place, given: Value, guards: list[Guard]) -> _Place:
        prefix = "" if given is None else self._codebase.text(given)
        if prefix is None or "{}" in prefix:
            return _Place("", above.guards + guards, floating=True)
        return _Place(joined(above.prefix, prefix), above.guards + guards, above.floating)


def controllers(codebase: Codebase) -> Iterator[Served]:
    given = [codebase.text(call.argument(0)) for call in codebase.calls("setGlobalPrefix")]
    prefix = given[0] if len(given) == 1 else None
    for made in (made for unit in codebase.units for made in unit.classes):
        for controller in (call for call in made.decorators if call.name == "Controller"):
            base = codebase.text(codebase.options(controller).get("path", controller.argument(0)))
            floating = bool(given and prefix is None) or (base is None and bool(controller.args))
            for method in made.methods.values():
                is_public = any(call.name == "Public" for call in method.decorators)
                for call in method.decorators:
                    if (verb := call.name.lower()) in (*known("methods"), "all"):
                        path = joined(prefix or "", base or "", codebase.text(call.argument(0)) or "")
                        guards = [] if is_public else guards_of(codebase, made)
                        name = "*" if verb == "all" else verb.upper()
                        yield Served(name, path, call.source, method, guards, floating, "data")
