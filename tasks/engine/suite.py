"""Running generated tests with pytest, in processes of their own."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ...core.config import Config
from ...core.record import digest
from ...core.results import Outcome
from ...core.sightings import Watch
from ...sensors import footprint
from ...sensors.support.secrecy import Secrets
from ...sensors.support.settings import Settings
from ...sensors.support.steps import Job
from .courses import Course, run_courses
from .lanes import Lane, Launch
from .sharing import lanes_for

if TYPE_CHECKING:
    from ...sensors.fence import Fence

SUITE = "e2e"


class Runner(Protocol):
    """What carries out a run's jobs: `run_jobs`, or something that shares them out."""

    def __call__(
        self,
        root: Path,
        config: Config,
        jobs: Mapping[str, list[Job]],
        *,
        headed: bool = False,
        watch: Watch | None = None,
        on_trouble: bool = False,
        sociable: Sequence[str] = (),
    ) -> Iterator[Outcome]: ...


def content_of(root: Path, files: list[str], read: dict[str, str] | None = None) -> str:
    """A hash of the files that decide what a test does. A proof holds for this content and no other.

    `read` keeps their texts, for one look at many tests, which share most of their files.
    """
    read = {} if read is None else read
    for name in (name for name in files if name not in read):
        read[name] = path.read_text(encoding="utf-8", errors="replace") if (path := root / name).is_file() else ""
    return digest(*map(read.__getitem__, files))


def run_jobs(
    root: Path,
    config: Config,
    jobs: Mapping[str, list[Job]],
    *,
    headed: bool = False,
    project: Path | None = None,
    watch: Watch | None = None,
    on_trouble: bool = False,
    sociable: Sequence[str] = (),
    fence: "Fence | None" = None,
) -> Iterator[Outcome]:
    """One outcome for each job. Tests are named by node id from `root`; one that never ran is `blocked`.

    `project` is the real project's folder, where `root` holds a copy of its suite. With `on_trouble`, a test's later
    jobs are skipped unless its first was red or lost. The `sociable` tests may run side by side, and start in that
    order. A `fence` is asked before what cannot be done twice.
    """
    courses = {test: Course(test, its, on_trouble) for test, its in jobs.items() if (root / _file(test)).is_file()}
    together = [courses[test] for test in sociable if test in courses]
    count = 1 if headed or fence else lanes_for(config, sum(len(course.in_company) for course in together))
    files = [file.removeprefix(f"{SUITE}/") for file in dict.fromkeys(map(_file, courses))]
    with (
        tempfile.TemporaryDirectory(prefix="surveyor-", ignore_cleanup_errors=True) as folder,
        _answering(fence) as descriptors,
    ):
        scratch = Path(folder)
        command = [*_pytest(scratch, watching=bool(watch), fenced=bool(fence)), *["--headed"] * headed, *files]
        (scratch / "watch.json").write_text(json.dumps(watch and watch.model_dump()), encoding="utf-8")
        environment = os.environ | {
            "SURVEYOR_SCRATCH": folder,
            "SURVEYOR_PROJECT": str(project or root),
            "SURVEYOR_SETTINGS": config.model_dump_json(),
            "SURVEYOR_FENCE": "".join(map(str, descriptors)),
            "TMPDIR": folder,
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTEST_ADDOPTS": "",
            **footprint.for_tests(),
        }
        secrets = Secrets(Settings.of(config.model_dump()).passwords)
        launch = Launch(command, root / SUITE, environment, descriptors, secrets)
        lanes = [Lane(launch, scratch / f"output-{number}") for number in range(count)]
        with closing(run_courses(lanes, [*courses.values()], together * (count > 1), scratch / "turns")) as outcomes:
            yield from outcomes
    for test in sorted(jobs.keys() - courses.keys()):
        for number in range(len(jobs[test])):
            message = "pytest did not run the test: its file is missing"
            yield Outcome(test=test, job=number, status="blocked", message=message)


def _file(test: str) -> str:
    return test.partition("::")[0]


@contextmanager
def _answering(fence: "Fence | None") -> Iterator[tuple[int, ...]]:
    if fence is None:
        yield ()
        return
    from ...sensors.fence import answering  # It imports pytest.

    with answering(fence) as descriptor:
        yield (descriptor,)


def _pytest(scratch: Path, *, watching: bool, fenced: bool) -> list[str]:
    plugins = [
        f"surveyor.sensors.{name}" for name in ("lane", "footprint", *["witness"] * watching, *["fence"] * fenced)
    ]
    plugins += ["no:cacheprovider", "no:schemathesis", "no:hypothesispytest"]  # The last two double pytest's start.
    plugins += ["no:unraisableexception"]  # It ends with five searches for garbage.
    options = ["-q", "--assert=plain", "--tb=short", "--rootdir=.", "--runxfail", f"--output={scratch / 'playwright'}"]
    return [sys.executable, "-m", "pytest", *options, *(word for plugin in plugins for word in ("-p", plugin))]
