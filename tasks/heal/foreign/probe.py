"""A pytest plugin that notes each use of a locator, and what it found. `probe.js` does the same for Playwright Test.

It is copied out and run by the project's own Python, so it imports nothing of Surveyor and keeps to Python 3.9.
`watching.py` describes what it writes, and `runners.py` the plan that it reads.
"""

from __future__ import annotations

import functools
import hashlib
import inspect
import json
import os
import re
import sys
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from playwright import async_api, sync_api
from playwright.sync_api import Error

PLAN = json.loads(Path(os.environ["SURVEYOR_PROBE"]).read_text(encoding="utf-8"))
Chain = list[tuple[dict[str, Any], Any, Any]]
"""For each step: its description, what it was called on, and what it gave."""


class Test:
    """The one that is running."""

    uses: list[dict[str, Any]] = []
    is_sabotaged = False
    name = status = message = ""


def _stack() -> list[tuple[str, int]]:
    frame, places = sys._getframe(), []
    while frame := frame.f_back:
        if path := _own(frame.f_code.co_filename):
            places.append((path, frame.f_lineno))
    return places


@functools.cache
def _own(file: str) -> str:
    path = Path(file).resolve()
    return path.relative_to(PLAN["root"]).as_posix() if path.is_file() and path.is_relative_to(PLAN["root"]) else ""


def _plain(value: Any) -> Any:
    if isinstance(value, re.Pattern):
        return {"source": value.pattern, "ignores_case": bool(value.flags & re.IGNORECASE)}
    return value if isinstance(value, (str, int)) else None


def _chain(link: Any) -> Chain:
    return getattr(link._impl_obj, "surveyor_chain", [])


def _linking(name: str, original: Callable[..., Any]) -> Callable[..., Any]:
    first = [*inspect.signature(original).parameters, ""][1] if name != "filter" else ""

    @functools.wraps(original)
    def link(self: Any, *args: Any, **kwargs: Any) -> Any:
        made = original(self, *args, **kwargs)
        options = {key: _plain(value) for key, value in kwargs.items() if value is not None}
        subject = _plain(args[0]) if args else options.pop(first, None)
        step = {"method": name, "subject": subject, "options": options, "stack": _stack()}
        made._impl_obj.surveyor_chain = [*_chain(self), (step, self, made)]
        return made

    return link


async def _done(result: Any) -> Any:
    return await result if inspect.isawaitable(result) else result


def _quietly(method: Callable[..., Any], **options: Any) -> Any:
    """Calls a watched method unwatched."""
    return _done(method.__wrapped__(method.__self__, **options))  # pyright: ignore[reportFunctionMemberAccess]


async def _look(chain: Chain, use: dict[str, Any], *, with_scene: bool) -> None:
    locator = chain[-1][2]
    attribute = re.findall(r"testid=\[([\w-]+)", repr(locator.page.get_by_test_id("x")))[0]
    script = f"(found, most) => (\n{PLAN['script']})(found.slice(0, most), {json.dumps(attribute)})"
    use.update(reached=len(chain), scene=[], test_id_attribute=attribute)
    with suppress(Error):  # The page may be on its way to another.
        use["found"] = await _done(locator.evaluate_all(script, PLAN["most_found"]))
        for _, _, made in reversed([] if use["found"] else chain):
            if await _quietly(getattr(made, "owner", made).count):
                break
            use["reached"] -= 1
        if with_scene and use["reached"] < len(chain):
            scope = chain[use["reached"]][1]
            use["scene"] = await _done(scope.locator("*").evaluate_all(script, PLAN["most_in_scene"]))
            for frame in locator.page.frames[1:]:
                inside = frame.url and await _done(frame.locator("*").evaluate_all(script, PLAN["most_in_scene"]))
                use["scene"] += [{**one, "frames": [frame.url]} for one in inside or []]


def _is_target(chain: Chain) -> bool:
    aim = PLAN["sabotage"].get(Test.name)
    return any(
        [list(place) for place in step["stack"][:1]] == [aim["place"]]
        and all(value in (step["subject"], *step["options"].values()) for value in aim["values"])
        for step, _, _ in (chain if aim else [])
    )


async def _watch(verb: str, chain: Chain, data: Any, call: Callable[..., Any], timeout: float | None) -> Any:
    locator, steps, began = chain[-1][2], [step for step, _, _ in chain], time.monotonic()
    acts, asks = verb in PLAN["acts"], verb in PLAN["asks"]
    use: dict[str, Any] = {"verb": verb, "steps": steps, "reached": len(steps), "found": []}
    use["takes_many"] = asks or verb == "to_have_count" or (isinstance(data, list) and not acts)
    use["typed"] = data if verb in PLAN["types"] and isinstance(data, str) else ""
    Test.uses.append(use)
    seen_lost = Path(PLAN["lost"], hashlib.sha256(f"{locator} {locator.page.url}".encode()).hexdigest())
    patience = PLAN["patience"] if Test.is_sabotaged or seen_lost.exists() else 0
    if _is_target(chain) or (Test.is_sabotaged and acts):
        use["sabotaged"] = Test.is_sabotaged = True
        locator.page.set_default_timeout(patience := PLAN["patience"])
        if acts:
            return None
        with suppress(Error):
            await _quietly(locator.first.wait_for, state="attached", timeout=patience)
            await _done(locator.evaluate_all("found => found.forEach(one => one.remove())"))
    if acts:  # Afterwards, the element may be gone.
        with suppress(Error):
            await _quietly(locator.first.wait_for, state="attached", timeout=min(timeout or 500, 500))
        await _look(chain, use, with_scene=False)
    try:
        result = await _done(call(timeout=min(timeout or patience, patience)) if patience and not asks else call())
    except (Error, AssertionError) as error:
        use["error"] = str(error).partition("\n")[0]
        await _look(chain, use, with_scene=True)
        if use["reached"] < len(steps):
            seen_lost.touch()
        raise
    use.update(seconds=time.monotonic() - began, reached=len(steps))
    if not acts:
        await _look(chain, use, with_scene=PLAN["is_trial"])
    return result


def _watching(name: str, original: Callable[..., Any], kind: str) -> Callable[..., Any]:
    """The watch is written once, as a coroutine. Over the sync API it never suspends, so one `send` runs it all."""

    def watch(self: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Awaitable[Any]:
        def call(**hurried: float) -> Any:
            return original(self, *args, **{**kwargs, **hurried})

        if kind == "LocatorAssertions":
            chain, data = getattr(self._impl_obj._actual_locator, "surveyor_chain", []), args
        elif kind == "Locator":
            chain, data = _chain(self), args
        else:
            chain, data = _chain(self.locator(args[0])) if args else [], args[1:]
        first = next(iter(data), kwargs.get("value"))
        return _watch(name.removeprefix("not_"), chain, first, call, kwargs.get("timeout")) if chain else _done(call())

    def blocking(self: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            watch(self, args, kwargs).__await__().send(None)
        except StopIteration as finished:
            return finished.value

    async def awaited(self: Any, *args: Any, **kwargs: Any) -> Any:
        return await watch(self, args, kwargs)

    return functools.wraps(original)(awaited if inspect.iscoroutinefunction(original) else blocking)


def pytest_configure() -> None:
    for api in (sync_api, async_api):
        for kind in ("Page", "Frame", "FrameLocator", "Locator", "LocatorAssertions"):
            owner = getattr(api, kind)
            for name, member in list(vars(owner).items()):
                if name in PLAN["links"] and isinstance(member, property):
                    setattr(owner, name, property(_linking(name, member.__get__)))
                elif name in PLAN["links"]:
                    setattr(owner, name, _linking(name, member))
                elif name in PLAN["verbs"] or name.startswith(("to_", "not_to_")):
                    setattr(owner, name, _watching(name, member, kind))


def _name(item: pytest.Item) -> str:
    return f"{_own(str(item.path))}::{item.nodeid.partition('::')[2]}"


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if PLAN["tests"]:
        items[:] = [item for item in items if _name(item) in PLAN["tests"]]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item) -> None:
    Test.name, Test.uses, Test.is_sabotaged, Test.status, Test.message = _name(item), [], False, "passed", ""


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Iterator[None]:
    report = (yield).get_result()  # pyright: ignore[reportAttributeAccessIssue]
    if not report.passed and Test.status == "passed":
        Test.status, Test.message = report.outcome, call.excinfo.exconly() if call.excinfo else report.longreprtext
    if call.when == "teardown":
        secrets = [value for key, value in os.environ.items() if re.search(PLAN["secret_names"], key)]
        outcome = {"test": Test.name, "status": Test.status, "message": Test.message, "uses": Test.uses}
        Path(PLAN["outcomes"], f"{uuid.uuid4()}.json").write_text(json.dumps({**outcome, "secrets": secrets}))
