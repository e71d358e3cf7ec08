"""Django's `urlpatterns`, through their includes, with the viewsets of REST framework's routers."""

from collections import defaultdict
from collections.abc import Iterator

from ..addresses import from_regex
from .codebase import Codebase
from .handlers import Served, behind, guards_of
from .outline import Call, Class, Name, Unit, Value, flat, known, spelling

_MAX_ROUTES = 20_000


class Patterns:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._reached: set[Call] = set()
        self._left = _MAX_ROUTES
        self._registered: defaultdict[Call, list[Call]] = defaultdict(list)
        for call in codebase.calls("register"):
            if isinstance(router := codebase.resolve(call.on), Call) and router.name.endswith("Router"):
                self._registered[router].append(call)

    def served(self) -> Iterator[Served]:
        """What the root doesn't include hangs somewhere unknown. Without settings, a sole outer list is the root."""
        codebase = self._codebase
        patterns = [call for call in codebase.calls("path", "re_path", "url") if self._is_pattern(call)]
        included = [self._included(call.args[1]) for call in patterns]
        inner = {id(one) for listed in included for one in listed or []}
        lists = {
            unit: codebase.items(unit.values["urlpatterns"]) for unit in codebase.units if "urlpatterns" in unit.values
        }
        outer = [unit for unit, listed in lists.items() if not any(id(one) in inner for one in listed)]
        named = [(codebase.text(unit.values.get("ROOT_URLCONF")), unit) for unit in codebase.units]
        roots = [root for name, unit in named if name and (root := codebase.module(name, unit)) in lists]
        roots = roots or outer * (len(outer) == 1)
        for unit in dict.fromkeys([*roots, *outer]):
            yield from self._walk(lists[unit], "/", unit not in roots, ())
        for call in sorted(patterns, key=lambda call: id(call) in inner):
            if call not in self._reached:
                yield from self._walk([call], "/", True, ())

    def _is_pattern(self, call: Value) -> bool:
        is_named = isinstance(call, Call) and call.name in ("path", "re_path", "url") and len(call.args) > 1
        return is_named and self._codebase.package(call).startswith("django")

    def _included(self, target: Value) -> list[Value] | None:
        if not (isinstance(target, Call) and target.name == "include"):
            return None
        given = target.argument(0)
        if isinstance(given, list) and given[1:] and isinstance(given[1], str):  # With its application's name.
            given = given[0]
        meant = self._codebase.resolve(given)
        module = self._codebase.module(meant, target.scope.unit) if isinstance(meant, str) else meant
        return self._codebase.items(module.values.get("urlpatterns") if isinstance(module, Unit) else given)

    def _walk(self, listed: list[Value], prefix: str, floating: bool, above: tuple[Call, ...]) -> Iterator[Served]:
        codebase = self._codebase
        for item in listed:
            self._left -= 1
            if self._left < 0:
                return
            if isinstance(item, Name) and item.text.endswith(".urls"):
                router = codebase.resolve(Name(item.text.removesuffix(".urls"), item.scope))
                for call in self._registered.get(router, []) if isinstance(router, Call) else []:
                    yield from self._viewset(call, prefix, floating)
            elif isinstance(item, Call) and item.name == "i18n_patterns":
                yield from self._walk(flat(item.args), prefix, floating, above)
            elif isinstance(item, Call) and self._is_pattern(item) and item not in above:
                self._reached.add(item)
                if (text := codebase.text(item.args[0])) is None:
                    continue
                path = prefix + (text if item.name == "path" else from_regex(text))
                if (inner := self._included(item.args[1])) is not None:
                    yield from self._walk(inner, path, floating, (*above, item))
                else:
                    yield from (Served(m, path, item.source, item.args[1], [], floating) for m in self._methods(item))

    def _methods(self, pattern: Call) -> list[str]:
        views, wrappers = behind(self._codebase, pattern.args[1])
        for call in [*wrappers, *(call for view in views for call in view.decorators)]:
            if isinstance(call, Call) and call.name in ("require_http_methods", "api_view"):
                named = map(self._codebase.text, self._codebase.items(call.argument(0)))
                return [(name or "*").upper() for name in named] or ["GET"]
            if only := {"require_GET": "GET", "require_safe": "GET", "require_POST": "POST"}.get(spelling(call)):
                return [only]
        if views and isinstance(view := views[0], Class) and self._codebase.base_names(view) <= {"View", "APIView"}:
            return [name.upper() for name in view.methods if name in known("methods")] or ["*"]
        return ["*"]

    def _viewset(self, call: Call, prefix: str, floating: bool) -> Iterator[Served]:
        codebase = self._codebase
        text, view = codebase.text(call.argument(0, "prefix")), codebase.resolve(call.argument(1, "viewset"))
        if text is None or not isinstance(view, Class):
            return
        base = f"{prefix}{from_regex(text)}/"
        methods = {name: method for one in reversed(codebase.ancestry(view)) for name, method in one.methods.items()}
        inherited = {name for one in codebase.base_names(view) for name in known("viewset_bases").get(one, [])}
        for name, (method, tail) in known("viewset").items():
            if name in inherited or name in methods:
                yield Served(method, base + tail, call.source, view, [], floating, "data")
        for function in methods.values():
            for action in (one for one in function.decorators if one.name == "action"):
                tail = codebase.text(action.options.get("url_path")) or function.name
                path = f"{base}{'{pk}/' * (action.options.get('detail') is True)}{from_regex(tail)}/"
                for one in codebase.items(action.options.get("methods", "get")):
                    verb = (codebase.text(one) or "*").upper()
                    yield Served(verb, path, action.source, function, guards_of(codebase, view), floating, "data")
