"""Routes of the browser's own routers (React, Vue, Angular), and routes that are files (Next, Nuxt, SvelteKit)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ....core.record import Source
from ..addresses import joined
from .codebase import Codebase
from .handlers import Guard, Served, guards_among
from .outline import Call, Table, Unit, Value, known

_FILE_ROUTE = re.compile(r"(?P<root>(?:.*?/)??)(?:src/)?(?P<folder>app|pages|routes)/(?P<rest>.+)\.\w+")


@dataclass(frozen=True)
class _Entry:
    """A route, written as an object or as an element."""

    identity: int
    options: Mapping[str, Value]
    children: list[Value]
    source: Source


def in_browser(codebase: Codebase) -> Iterator[Served]:
    units = [unit for unit in codebase.units if unit.language == "javascript"]
    entries = [entry for unit in units for value in [*unit.tables, *unit.calls] if (entry := _entry(codebase, value))]
    inner = {child.identity for entry in entries for child in _children(codebase, entry)}
    modes = [codebase.resolve(table.get(key)) for unit in units for table in unit.tables for key in ("useHash",)]
    is_hashed = any(codebase.calls(*known("hash_routers"))) or True in modes
    seen: set[int] = set()
    for entry in entries:
        if entry.identity not in inner:
            for served in _walk(codebase, entry, "/", [], seen):
                served.path = f"/#{served.path}" if is_hashed else served.path
                yield served


def _entry(codebase: Codebase, value: Value) -> _Entry | None:
    if isinstance(value, Call) and value.name.endswith("Route>") and (value.args or "path" in value.options):
        return _Entry(id(value), value.options, value.args, value.source)
    if isinstance(value, Table) and value.keys() & known("page_keys"):
        is_layout = "children" in value and value.keys() & {"element", "Component"}
        is_page = "path" in value and (value.keys() & known("page_keys") != {"children"} or _routes(value.unit))
        if is_layout or is_page:
            return _Entry(id(value), value, codebase.items(value.get("children")), value.unit.at(value.line))
    return None


def _routes(unit: Unit) -> bool:
    """A menu or a tree of files has paths and children too."""
    return "rout" in f"{unit.path} {unit.imports}".lower()


def _children(codebase: Codebase, entry: _Entry) -> list[_Entry]:
    values = [item for child in entry.children for item in codebase.items(child)]
    return [child for value in values if (child := _entry(codebase, codebase.resolve(value)))]


def _walk(codebase: Codebase, entry: _Entry, prefix: str, guards: list[Guard], seen: set[int]) -> Iterator[Served]:
    if entry.identity in seen:
        return
    seen.add(entry.identity)
    options, source = entry.options, entry.source
    shown = next((options[key] for key in ("element", "component", "Component") if key in options), None)
    guards = guards + guards_among(
        codebase, [options.get(key) for key in ("element", "beforeEnter", "canActivate")], source
    )
    if isinstance(meta := codebase.resolve(options.get("meta")), Table):
        guards += [Guard(f"meta.{key}", source) for key in meta if re.search("(?i)auth|role|admin", key) and meta[key]]
    if (text := codebase.text(options.get("path"))) is not None:
        prefix = text if text.startswith("/") else joined(prefix, text)
        yield Served("GET", prefix, source, shown, guards, serves="page")
    elif "path" in options:
        return
    for child in _children(codebase, entry):
        yield from _walk(codebase, child, prefix, guards, seen)


def in_files(codebase: Codebase) -> Iterator[Served]:
    """A folder named `pages` is a router only in an application that shows which framework it is made with."""
    placed = [(unit, found) for unit in codebase.units if (found := _FILE_ROUTE.fullmatch(unit.path))]
    placed = [(unit, found) for unit, found in placed if unit.language == "javascript"]
    configs = (re.fullmatch(r"(.*)(?:next|nuxt)\.config\.\w+", unit.path) for unit in codebase.units)
    roots = {found[1] for found in configs if found}
    for unit, found in placed:
        is_next = any(re.match(r"next(/|$)", module) for module in unit.imports) or "getServerSideProps" in unit.values
        roots |= {found["root"]} if is_next or found["rest"] == "_app" else set()
    for unit, found in placed:
        *folders, last = found["rest"].split("/")
        role = {"app": {"page": "page", "route": "data"}, "routes": {"+page": "page", "+server": "data"}}
        if found["folder"] == "pages" and found["root"] in roots and not last.startswith("_"):
            is_api = folders[:1] == ["api"]
            path = _file_path([*folders, *[last] * (last != "index")])
            handler = unit.values.get("default")
            yield Served("*" if is_api else "GET", path, unit.at(1), handler, serves="data" if is_api else "page")
        elif (serves := role.get(found["folder"], {}).get(last)) == "page":
            yield Served("GET", _file_path(folders), unit.at(1), unit.values.get("default"), serves="page")
        elif serves:
            for method in map(str.upper, known("methods")):
                if method in unit.values:
                    source = getattr(handler := unit.values[method], "source", unit.at(1))
                    yield Served(method, _file_path(folders), source, handler, serves="data")


def _file_path(parts: list[str]) -> str:
    kept = [re.sub(r"\[+(?:\.\.\.)?(\w+)[^\]]*\]+", r"{\1}", part) for part in parts if not re.match(r"[(@]", part)]
    return "/" + "/".join(kept)
