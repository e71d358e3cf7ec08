"""Finding the files, telling their formats apart, and holding their totals against their cases."""

import os
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from ...core.errors import InputError
from .ctrf import is_ctrf, read_ctrf
from .documents import load, refusal
from .junit import is_junit, read_junit
from .playwright_json import is_playwright, read_playwright
from .records import Reading

MAX_FILES = 10_000

_DOTNET = "Use `dotnet test --logger junit`, from the JunitXml.TestLogger package."
_OTHER_XML = {
    "test-run": ("NUnit 3 XML", _DOTNET),
    "test-results": ("NUnit 2 XML", _DOTNET),
    "TestRun": ("a Visual Studio TRX report", _DOTNET),
    "assemblies": ("xUnit.net XML", _DOTNET),
    "testng-results": ("TestNG's own XML", "Give the files in its `junitreports` folder."),
    "robot": ("Robot Framework's own XML", "Use its `--xunit` option."),
    "html": ("a web page", "Give JUnit XML, CTRF or Playwright JSON."),
}
_OTHER_JSON = {
    "testResults": ("Jest's or Vitest's own JSON", "Use a JUnit or CTRF reporter."),
    "stats": ("Mocha's or Mochawesome's own JSON", "Use a JUnit or CTRF reporter."),
    "examples": ("RSpec's own JSON", "Use rspec_junit_formatter."),
}


def read_all(paths: Sequence[Path]) -> tuple[dict[Path, Reading], list[str]]:
    """Oldest first if every file is dated, else as given; and what was passed over in folders."""
    readings: dict[Path, Reading] = {}
    passed_over: list[str] = []
    for path in _files(paths):
        try:
            readings[path] = read(path)
        except InputError as error:
            if path in paths or error.code != "unsupported_format":
                raise
            passed_over.append(f"Passed over: {error.message}")
    for folder in filter(Path.is_dir, paths):
        if not any(path.resolve().is_relative_to(folder.resolve()) or folder in path.parents for path in readings):
            raise refusal("no_results", folder, "holds no JUnit XML, CTRF or Playwright JSON.")
    dates = {path: reading.started for path, reading in readings.items() if reading.started}
    if all(path in dates for path, reading in readings.items() if reading.cases):
        order = sorted(dates, key=dates.__getitem__) + [path for path in readings if path not in dates]
        readings = {path: readings[path] for path in order}
    return readings, passed_over


def _files(paths: Sequence[Path]) -> list[Path]:
    """A file that is named twice is not a second run."""
    found: dict[str, Path] = {}
    for path in paths:
        inside = (file for file in path.rglob("*") if file.suffix.lower() in (".xml", ".json") and not file.is_dir())
        for file in sorted(inside) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)  # Unlike `resolve`, it bears a loop of links.
        if len(found) > MAX_FILES:
            raise refusal("too_many_files", path, f"brings the files to over {MAX_FILES:,}. Name fewer.")
    return list(found.values())


def read(path: Path) -> Reading:
    reading = _by_format(path)
    tests, attempts = len(reading.cases), sum(case.attempts for case in reading.cases)
    if not tests and (reading.claimed or reading.claimed_red):
        raise refusal("results_cut_off", path, "has totals that speak of tests, but lists none. Repeat the run.")
    if not tests:
        reading.warnings.append("it holds no test, which is not a pass.")
    if reading.claimed not in (0, tests, reading.listed, attempts):
        reading.warnings.append(f"its totals say {reading.claimed} tests, and it lists {tests}. These are counted.")
    if reading.claimed_red and all(case.status in ("passed", "skipped") for case in reading.cases):
        reading.warnings.append("its totals speak of failures or errors, though no test in it has one.")
    return reading


def _by_format(path: Path) -> Reading:
    document = load(path)
    other = None
    if isinstance(document, Element):
        if is_junit(document):
            return read_junit(document)
        other = _OTHER_XML.get(document.tag, (f"XML with the root <{document.tag[:40]}>", "JUnit has <testsuite>."))
    elif isinstance(document, dict):
        try:
            if is_playwright(document):
                return read_playwright(document)
            if is_ctrf(document):
                return read_ctrf(document)
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(map(str, first["loc"][:20]))
            problem = "Input should be an object" if first["type"] == "model_type" else first["msg"]
            raise refusal("results_invalid", path, f"is wrong at {key}: {problem}.", key=key) from None
        other = next((found for key, found in _OTHER_JSON.items() if key in document), None)
    kind, remedy = other or ("JSON of another kind", "CTRF has `results.tests`, and Playwright's report `suites`.")
    raise refusal("unsupported_format", path, f"is {kind}, which is not read. {remedy}")
