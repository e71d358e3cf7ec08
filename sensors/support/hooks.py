"""A pytest plugin for Surveyor's own runs: it repeats tests as a plan asks, and writes down how each went.

`SURVEYOR_PLAN` names a JSON file: {"jobs": {node id: [Job, ...]}, "outcomes": path of a file to append to}.
With `"on_trouble": true`, a test's later jobs are run only if its first was red or lost, and changed nothing
but samples.
"""

import json
import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from .fixtures import SCENE
from .steps import Enough, Job
from .trouble import Trouble

_RESULT = pytest.StashKey[dict[str, Any]]()
_plan: dict[str, Any] = {}
_not_green: dict[str, str] = {}
_not_repeated: set[str] = set()


def pytest_configure() -> None:
    _plan.update(json.loads(Path(os.environ["SURVEYOR_PLAN"]).read_text(encoding="utf-8")))


def _test(node: pytest.Item) -> str:
    return node.nodeid.partition("[")[0]


def _job(node: pytest.Item) -> tuple[int, Job]:
    spec = getattr(node, "callspec", None)
    job = spec.params.get("job", Job()) if spec else Job()
    return (int(node.name.rpartition("job")[2].strip("]")) if spec and "job" in spec.params else 0), job


@pytest.hookimpl(trylast=True)
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    jobs = _plan["jobs"].get(_test(metafunc.definition))
    if jobs and "job" in metafunc.fixturenames:
        metafunc.parametrize("job", [Job(**job) for job in jobs], ids=[f"job{n}" for n in range(len(jobs))])


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    items[:] = [item for item in items if _test(item) in _plan["jobs"]]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    """Only a green test is sabotaged, and only one that reached a verdict is tried a second time."""
    worst = _not_green.get(_test(item))
    if _plan.get("on_trouble"):
        if _job(item)[0] and worst not in ("red", "lost"):
            pytest.skip("there is nothing to confirm")
        if _test(item) in _not_repeated:
            pytest.skip("it has changed something that is no sample")
    elif worst and (worst != "red" or _job(item)[1].sabotage):
        pytest.skip("an earlier trial was not green")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report = yield
    number, job = _job(item)
    result = item.stash.setdefault(_RESULT, {"test": _test(item), "job": number, "status": "passed", "seconds": 0})
    result["seconds"] = round(result["seconds"] + call.duration, 2)
    scene = item.stash.get(SCENE, None)
    stands = ("passed", "red") if call.when == "teardown" else ("passed",)  # A session may turn out to have ended.
    if call.excinfo and result["status"] in stands and not isinstance(error := call.excinfo.value, Enough):
        in_check = bool(call.when == "call" and scene and scene.steps and scene.steps[-1]["status"] == "red")
        if isinstance(error, Trouble):
            result["status"] = error.status
        elif isinstance(error, pytest.skip.Exception):
            result["status"] = "skipped"
        else:
            result["status"] = "red" if isinstance(error, AssertionError) and in_check else "blocked"
        message = (str(error).splitlines() or [""])[0]
        if isinstance(error, NameError):  # A generated step was kept, and one that it leans on was taken away.
            message = f"the step speaks of something that no earlier step has set up ({message})"
        expected = isinstance(error, Trouble | AssertionError | NameError | pytest.skip.Exception)
        result["message"] = message if expected else f"{type(error).__name__}: {message}"
    if call.when == "teardown":
        if scene:
            result |= scene.account()
            if not scene.may_repeat:
                _not_repeated.add(_test(item))
            result["message"] = scene.secrets.scrub(result.get("message", ""))
        if not job.sabotage and result["status"] != "passed":
            _not_green.setdefault(_test(item), result["status"])
        with Path(_plan["outcomes"]).open("a", encoding="utf-8") as file:
            file.write(json.dumps(result) + "\n")
    return report
