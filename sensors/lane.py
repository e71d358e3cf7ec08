"""A pytest plugin for Surveyor's own runs: it runs each job that it is told to, and answers how that went.

`SURVEYOR_LANE` is the descriptor of a socket that carries one line of JSON each way: {"test": node id, "job": Job},
and then the fields of an `Outcome` with `may_repeat` and `is_fit`, or why the job cannot be run. An order of null ends
the session. If the socket closes before that, Surveyor has died, and this process dies with all that it started.

The suite has its own copy of `support`, so that is where the classes come from.
"""

import json
import os
import shutil
import signal
import socket
import threading
from collections import defaultdict
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any, cast

import pytest

_RESULT = pytest.StashKey[dict[str, Any]]()
_orders: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
_line: list[socket.socket] = []
_not_collected: dict[str, str] = {}


def pytest_addoption() -> None:
    """The first hook to be called, so that a conftest which hangs does not outlive Surveyor either."""
    _line.append(line := socket.socket(fileno=int(os.environ["SURVEYOR_LANE"])))
    line.set_inheritable(False)
    threading.Thread(target=_listen, daemon=True).start()


def _listen() -> None:
    with suppress(OSError, ValueError), _line[0].makefile(encoding="utf-8") as lines:
        for line in lines:
            _orders.put(json.loads(line))
    shutil.rmtree(os.environ["SURVEYOR_SCRATCH"], ignore_errors=True)  # Raw traces lie there, and they hold secrets.
    os.killpg(0, signal.SIGKILL)  # The browser follows when its driver's pipe closes.


@pytest.hookimpl(trylast=True)
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "job" in metafunc.fixturenames:
        metafunc.parametrize("job", [import_module("support.steps").Job()], ids=["job"])


def pytest_collectreport(report: pytest.CollectReport) -> None:
    if report.failed:
        _not_collected[report.nodeid] = report.longreprtext


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> bool:
    items: dict[str, list[pytest.Item]] = defaultdict(list)
    for item in session.items:
        items[item.nodeid.partition("[")[0]].append(item)
    while order := _orders.get():
        result = _not_collected.get(order["test"].partition("::")[0], "")
        for item in items[order["test"]]:  # More than one, if a person has given the test parameters.
            if not (result := _run(item, order["job"]) or "") or result["status"] != "passed":
                break
        _line[0].sendall(json.dumps(result).encode() + b"\n")
    return True


def _run(item: pytest.Item, asked: dict[str, Any]) -> dict[str, Any] | None:
    spec = getattr(item, "callspec", None)
    if job := spec and spec.params.get("job"):
        vars(job).update(asked)
    elif _RESULT in item.stash:
        return None  # It takes no job, so it can be neither sabotaged nor trusted to be harmless a second time.
    item.stash[_RESULT] = result = {"status": "passed", "seconds": 0, "may_repeat": False, "is_fit": True}
    # With the session as what comes next, its fixtures stay: the browser, and everybody's sign-in.
    item.ihook.pytest_runtest_protocol(item=item, nextitem=cast(pytest.Item, item.session))
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report = yield
    result, fixtures = item.stash[_RESULT], getattr(item, "funcargs", None) or {}
    result["seconds"] = round(result["seconds"] + call.duration, 2)
    scene = fixtures.get("scene") or fixtures.get("probe")
    stands = ("passed", "red") if call.when == "teardown" else ("passed",)  # A session may turn out to have ended.
    if call.excinfo and result["status"] in stands:
        in_check = bool(call.when == "call" and scene and scene.steps and scene.steps[-1]["status"] == "red")
        result |= _meaning(call.excinfo.value, in_check=in_check)
    if call.when == "teardown":
        if scene:
            result |= scene.account() | {"may_repeat": scene.may_repeat}
            result["message"] = scene.secrets.scrub(result.get("message", ""))
        if (browser := fixtures.get("browser")) and not browser.is_connected():
            result["is_fit"] = False
            if result["status"] != "in_doubt":
                result |= {"status": "blocked", "message": "the browser crashed"}
    return report


def _meaning(error: BaseException, *, in_check: bool) -> dict[str, str]:
    message = (str(error).splitlines() or [""])[0]
    if isinstance(error, import_module("support.steps").Enough):
        return {}
    if isinstance(error, import_module("support.trouble").Trouble):
        return {"status": cast(Any, error).status, "message": message}
    if isinstance(error, pytest.skip.Exception):
        return {"status": "skipped", "message": message}
    if isinstance(error, AssertionError):
        return {"status": "red" if in_check else "blocked", "message": message}
    if isinstance(error, NameError):  # A generated step was kept, and one that it leans on was taken away.
        message = f"the step speaks of something that no earlier step has set up ({message})"
        return {"status": "blocked", "message": message}
    return {"status": "blocked", "message": f"{type(error).__name__}: {message}"}
