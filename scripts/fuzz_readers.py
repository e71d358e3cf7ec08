"""The parsers that `fuzz.py` tries: for each, a way to give it bytes, and where its samples lie."""

import json
import runpy
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import BaseModel

from surveyor.core.appmap import AppMap
from surveyor.core.config import Actor, load_config
from surveyor.core.files import as_text
from surveyor.core.governance.policy import load_policy
from surveyor.core.knowledge import Knowledge
from surveyor.core.requirements import Review
from surveyor.core.usecases import load_declarations
from surveyor.core.workspace import Workspace
from surveyor.core.written import Written
from surveyor.sensors.reach import read_lcov
from surveyor.sensors.recordings import read_recording
from surveyor.tasks.assess.intake import read_batch
from surveyor.tasks.assess.rubrics import choose_lens
from surveyor.tasks.bdd import write_scenarios
from surveyor.tasks.bdd.features import features
from surveyor.tasks.engine.steps import read_feature
from surveyor.tasks.impact.lines import lines_in_template, places_in_code
from surveyor.tasks.impact.python import places_of
from surveyor.tasks.ingest import Sources, ingest
from surveyor.tasks.results import read_results
from surveyor.tasks.review import review
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.reader import read_requirements
from surveyor.tasks.vet import Known, review_automation, review_features

ROOT = Path(__file__).parent.parent
_SAMPLED_TESTS = (
    "core/formats", "core/test_components.py", "core/test_config.py", "core/test_team.py", "core/test_usecases.py",
    "core/governance/test_policy.py", "tasks/bdd/test_written.py", "tasks/ingest", "tasks/results",
    "tasks/review/reading", "tasks/vet/test_automation_review.py", "tasks/vet/test_bdd_review.py",
)  # fmt: skip
_TRACKER = runpy.run_path(str(ROOT / "tests/tasks/engine/test_wordings.py"))
_ACTORS = {name: Actor(role=role, username=name, password_env="P") for name, role in _TRACKER["ROLES"].items()}
_pdf = runpy.run_path(str(ROOT / "tests/documents.py"))["pdf"]
_CUT = b"\n=======\n"


@dataclass(frozen=True)
class Reader:
    file: str
    read: Callable[[Path], object]
    samples: Callable[[Path], Iterator[bytes]]
    """From the folder in which the tests have left their files."""
    pack: Callable[[Path, bytes, Path], object] = lambda file, data, samples: file.write_bytes(data)

    def attempt(self, data: bytes, folder: Path, samples: Path) -> None:
        """A result must also be one that can be stored and printed."""
        (file := folder / self.file).parent.mkdir(parents=True, exist_ok=True)
        self.pack(file, data, samples)
        result = self.read(file)
        for one in result if isinstance(result, list) else [result]:
            if isinstance(one, BaseModel):
                json.dumps(one.model_dump(mode="json"), ensure_ascii=False).encode()


def collect_samples(folder: Path) -> None:
    pytest = [sys.executable, "-m", "pytest", "-q", "-m", "not sweep", f"--basetemp={folder}"]
    subprocess.run([*pytest, *(f"tests/{name}" for name in _SAMPLED_TESTS)], cwd=ROOT, check=True)


def _files(*patterns: str, holding: bytes = b"") -> Callable[[Path], Iterator[bytes]]:
    def found(samples: Path) -> Iterator[bytes]:
        files = (file for pattern in patterns for file in samples.rglob(pattern) if file.is_file())
        return (data for data in map(Path.read_bytes, files) if holding in data)

    return found


def _these(*texts: str) -> Callable[[Path], Iterator[bytes]]:
    return lambda samples: map(str.encode, texts)


def _zipped(suffix: str, member: str) -> Reader:
    """The part that holds the text is changed, and packed with the other parts of a sound file."""

    def sound(samples: Path) -> Iterator[zipfile.ZipFile]:
        archives = map(zipfile.ZipFile, filter(zipfile.is_zipfile, sorted(samples.rglob(f"*{suffix}"))))
        return (archive for archive in archives if {member, "[Content_Types].xml"} <= {*archive.namelist()})

    others: dict[str, bytes] = {}

    def pack(file: Path, data: bytes, samples: Path) -> None:
        if not others:
            first = next(sound(samples))
            others.update({name: first.read(name) for name in first.namelist()})
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in (others | {member: data}).items():
                archive.writestr(name, content)

    return Reader(f"r{suffix}", _requirements, lambda samples: (one.read(member) for one in sound(samples)), pack)


def _requirements(file: Path) -> object:
    return read_requirements([file], file.parent).requirements


def _sentences(samples: Path) -> Iterator[bytes]:
    labelled = yaml.safe_load((ROOT / "tests/tasks/review/sentences.yaml").read_text("utf-8"))
    technical = ["Running `shop list --all` exits with 0 and prints `ok`.", "GET /api/tickets answers 200."]
    return (f"- R-1: {text}".encode() for group in (*labelled.values(), technical) for text in group)


def _planned(reviewed: Review, written: Written) -> object:
    scenarios = write_scenarios(reviewed, Knowledge(), _TRACKER["APP"], _ACTORS, written=written, reader=read_claims)
    features(reviewed, scenarios.scenarios, written)
    return [reviewed, scenarios]


def _steps(samples: Path) -> Iterator[bytes]:
    phrasings = yaml.safe_load((ROOT / "tasks/engine/steps/phrasings.yaml").read_text("utf-8"))
    for action, check in zip(phrasings["actions"] * 3, phrasings["checks"], strict=False):
        steps = f"Given I am signed in as ada\nWhen {action['example']}\nThen {check['example']}\n"
        yield f"Feature: Mine\n@req:M-3\nScenario: Mine\n{steps}".encode()
    yield from _files("*.feature", holding=b"@req:M-3")(samples)


def _bound(file: Path) -> object:
    (stated := file.with_name("r.md")).write_text("- M-3: Memos are whispered to the wind.")
    scenarios = read_feature(as_text(file.read_bytes(), file.name), file.name, ["M-3"])
    return _planned(review([stated], file.parent), Written(paths=[file.name], scenarios=scenarios))


def _ingested(file: Path) -> object:
    return ingest(Sources(file.parent, [file.name]), strict=True)


def _compared(file: Path) -> object:
    old, _, new = (part.decode(errors="surrogateescape") for part in file.read_bytes().partition(_CUT))
    return places_of(old, new), places_in_code(old, new, range(0, 1000, 2)), lines_in_template(old, new)


def _edits(samples: Path) -> Iterator[bytes]:
    for data in _files("*.py", "*.ts", "*.vue", "*.html")(samples):
        lines = data.splitlines()
        yield data + _CUT + b"\n".join(lines[: len(lines) // 2] + lines[len(lines) // 2 + 1 :])


_LCOV = "TN:\nSF:app/a.py\nDA:1,1\nDA:2,0,x\nend_of_record\nSF:/elsewhere/b.py\nDA:1,1\nend_of_record\n"
_GRADE = '{"unit": "U-1", "dimension": "clarity", "score": 3, "evidence": ["a.py:1"], "confidence": 0.5}'
_PAGE = "".join(
    f"BT /{font} 10 Tf {x} {y} Td ({words}) Tj ET\n"
    for font, x, y, words in (
        ("B", 60, 700, "ID"), ("B", 200, 700, "Requirement"), ("R", 60, 686, "R-1"),
        ("R", 200, 686, "A guest shall pay."), ("R", 60, 600, "1. A clerk must add a"), ("R", 60, 588, "bill."),
    )
)  # fmt: skip

READERS = {
    "markdown": Reader("r.md", _requirements, _files("r*.md")),
    "text": Reader("r.txt", _requirements, _files("*.txt")),
    "csv": Reader("r.csv", _requirements, _files("*.csv", "*.tsv")),
    "html": Reader("r.html", _requirements, _files("*.html")),
    "yaml": Reader("r.yaml", _requirements, _files("r.y*ml")),
    "gherkin": Reader("r.feature", _requirements, _files("*.feature")),
    "gherkin-markdown": Reader("r.feature.md", _requirements, _files("*.feature.md")),
    "reqif": Reader("r.reqif", _requirements, _files("*.reqif")),
    "docx": _zipped(".docx", "word/document.xml"),
    "xlsx": _zipped(".xlsx", "xl/worksheets/sheet1.xml"),
    "pdf": Reader(
        "r.pdf", _requirements, _these(_PAGE), lambda file, data, _: file.write_bytes(_pdf(data.decode("latin-1")))
    ),
    "sentences": Reader("r.md", lambda file: _planned(review([file], file.parent), Written()), _sentences),
    "steps": Reader("own.feature", _bound, _steps),
    "usecases": Reader("usecases.yaml", lambda file: load_declarations(file.parent), _files("usecases.yaml")),
    "configuration": Reader("surveyor.yaml", lambda file: load_config(file.parent), _files("surveyor.yaml")),
    "policy": Reader("surveyor.policy.yaml", lambda file: load_policy(file.parent), _files("surveyor.policy.yaml")),
    "lens": Reader("lens.md", lambda file: choose_lens("", file), lambda _: _files("*.md")(ROOT / "tasks/assess")),
    "assessment": Reader(
        "in.json", lambda file: read_batch("appraise", as_text(file.read_bytes(), "in"), "in"), _these(_GRADE)
    ),
    "record": Reader(
        f".surveyor/{AppMap.file}", lambda file: Workspace(file.parents[1]).load(AppMap), _files(AppMap.file)
    ),
    "junit": Reader("run", lambda file: read_results([file]), _files("run?", holding=b"<test")),
    "json-results": Reader("run", lambda file: read_results([file]), _files("run?", holding=b'{"')),
    "har": Reader("a.har", lambda file: [*read_recording(file).observations, _ingested(file)], _files("*.har")),
    "openapi-yaml": Reader("api.yaml", _ingested, _files("*.yaml", "*.json", holding=b"paths")),
    "openapi-json": Reader("api.json", _ingested, _files("*.json", holding=b"paths")),
    "documents": Reader("guide.md", _ingested, _files("*.md")),
    "python": Reader("app.py", _ingested, _files("*.py")),
    "typescript": Reader("app.tsx", _ingested, _files("*.js", "*.[jt]sx", "*.ts")),
    "python-tests": Reader(
        "test_app.py",
        lambda file: [review_automation(file.parent, Known(), [file]), _ingested(file)],
        _files("test_*.py"),
    ),
    "features": Reader(
        "a.feature", lambda file: [review_features(file.parent, Known(), [file]), _ingested(file)], _files("*.feature")
    ),
    "lcov": Reader("lcov", lambda file: read_lcov(file, file.parent, file.parent), _these(_LCOV)),
    "diffs": Reader("both", _compared, _edits),
}
