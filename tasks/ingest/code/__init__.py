"""Source code, parsed and never run: its modules, routes, rules and tests."""

import re
from collections.abc import Iterator

from ....core.errors import InputError
from ....core.files import read_text
from ....core.knowledge import Knowledge, Module, Schema
from ....sensors.redaction import Redactor
from ..mentions import Mentions
from ..naming import entity_at
from ..sources import SourceFile, refusal
from .codebase import Codebase
from .django import Patterns
from .handlers import Served, finished, permissions_elsewhere
from .outline import Class, Function, Unit
from .pages import in_browser, in_files
from .python import outline_python
from .requests import calls_to_server
from .routers import Routers, controllers
from .schemas import schemas
from .tests import Tests

__all__ = ["Unit", "outline", "read_code"]

_MAX_DEFINED = 20
_MINIFIED = 1000
"""Characters to a line, on average."""


def outline(file: SourceFile) -> Unit:
    text = read_text(file.path)
    try:
        if file.path.suffix.lower() == ".py":
            return outline_python(file.name, text)
        if len(text) > _MINIFIED * (text.count("\n") + 1):
            raise refusal(file, "it is minified")
        from .javascript import outline_javascript

        return outline_javascript(file.name, text)
    except (RecursionError, MemoryError):
        raise refusal(file, "it is nested too deeply") from None
    except InputError:
        raise
    except ValueError as error:
        raise refusal(file, str(error)) from None


def read_code(program: list[Unit], tests: list[Unit], mentions: Mentions, into: Knowledge) -> None:
    """A test's own models and routes are not the application's."""
    codebase = Codebase(program)
    into.modules += filter(None, map(_module, program))
    into.schemas += schemas(codebase)
    for served in _served(codebase):
        route, guards, checked = finished(codebase, served)
        into.routes.append(route)
        into.permissions += [guard.on(str(route)) for guard in {guard.needs: guard for guard in guards}.values()]
        if checked and route.method != "GET":
            entity = entity_at(route.path)
            into.schemas.append(
                Schema(name=str(route), entity=entity, origin="code", source=route.source, fields=checked)
            )
    routed = {(str(one.source), one.needs) for one in into.permissions}
    into.permissions += [one for one in permissions_elsewhere(codebase) if (str(one.source), one.needs) not in routed]
    into.calls += calls_to_server(codebase)
    whole = Codebase([*program, *tests])
    into.tests += [test for unit in tests for test in Tests(whole, unit, mentions).read()]


def _served(codebase: Codebase) -> Iterator[Served]:
    yield from Patterns(codebase).served()
    yield from Routers(codebase).served()
    yield from controllers(codebase)
    yield from in_browser(codebase)
    yield from in_files(codebase)


def _module(unit: Unit) -> Module | None:
    defined = [name for name, one in unit.values.items() if isinstance(one, Function | Class) and name[:1] != "_"]
    if not (defined or unit.calls):
        return None
    is_notice = re.search(r"(?i)copyright|licen[sc]e|eslint|@ts-", unit.doc[:200])
    meaning = "" if is_notice else re.split(r"(?<=\.)\s|\n\s*\n", unit.doc.strip())[0]
    return Module(source=unit.at(1), meaning=Redactor().text(meaning), defines=defined[:_MAX_DEFINED])
