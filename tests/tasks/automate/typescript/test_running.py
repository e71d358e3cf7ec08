"""The suite of a real project, with real npm packages, against the application as it is and as it should not be."""

import base64
import io
import json
import re
import shutil
import subprocess
import zipfile

from apps.server import serve, writes
from rig import PASSWORD

from surveyor.core.scenarios import Scenarios
from surveyor.sensors.support.secrecy import spellings


def play(project, *specs):
    """With no Surveyor. Returns how each test went, and the start of its error."""
    command = ["node", "node_modules/@playwright/test/cli.js", "test", "--reporter=json", *specs]
    done = subprocess.run(command, cwd=project.root / "e2e-ts", capture_output=True, text=True, timeout=300)
    found = {}
    for spec in (spec for suite in json.loads(done.stdout)["suites"] for spec in suite["specs"]):
        [test] = spec["tests"]
        found[spec["title"].partition(":")[0]] = test["status"], test["results"][0].get("error", {}).get("message", "")
    return found


def failures(project, *specs):
    found = play(project, *specs)
    assert [status for status, _ in found.values()] == ["unexpected"] * len(specs), found
    return {name: message for name, (_, message) in found.items()}


def written(folder):
    """All that a run left behind, the steps in the HTML report included."""
    files = [file for name in ("playwright-report", "test-results") for file in (folder / name).rglob("*")]
    texts = [file.read_text(errors="replace") for file in files if file.is_file()]
    packed = re.search(r"data:application/zip;base64,([\w+/=]{100,})", "".join(texts))
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed[1]))) as archive:
        return "".join([*texts, *(archive.read(name).decode() for name in archive.namelist())])


def test_it_type_checks_and_passes_and_goes_red_when_it_should(project, board):
    scenarios = project.workspace.require(Scenarios)
    scenarios.scenarios = [one for one in scenarios.scenarios if one.requirement in ("B-1", "B-2", "B-3", "B-5")]
    project.workspace.save(scenarios)

    result = project.surveyor("typescript", "--check", "--json")
    assert result.status == 0, result.out
    statuses = {test["name"].partition(":")[0]: test["status"] for test in result.json["tests"]}
    assert statuses == {"B-1": "passed", "B-2": "passed", "B-3": "known_defect", "B-5": "passed"}
    left = written(project.root / "e2e-ts") + result.out + result.err
    assert 'Fill \\"olivia\\"' in left
    assert not [spelling for spelling in spellings(PASSWORD) if spelling in left]
    assert not (project.root / "e2e-ts/package-lock.json").exists()

    shutil.rmtree(project.root / "e2e")
    board.faults |= {"delete unguarded", "revocation mended"}  # The first shows only in the request that is replayed.
    found = failures(project, "b-2", "b-3")
    assert "Seen: None of the" in found["B-2"]
    assert "The known defect is gone" in found["B-3"]

    board.received.clear()
    config = json.loads((project.root / "surveyor.yaml").read_text())
    config["target"]["allow_writes"] = []
    (project.root / "surveyor.yaml").write_text(json.dumps(config), encoding="utf-16")
    assert "allow_writes does not name the target" in failures(project, "b-5")["B-5"]
    assert writes(board) == [("POST", "/login")]

    # A known defect excuses nothing else, and an origin that is not named is not reached.
    with serve(lambda _: (200, "")) as other, serve(lambda _: (302, "", {"Location": other.url})) as moved:
        (project.root / "surveyor.yaml").write_text(json.dumps(config).replace(board.url, moved.url))
        assert "could not be loaded" in failures(project, "b-3")["B-3"]
    assert moved.received
    assert not other.received
    assert "ERR_CONNECTION_REFUSED" in failures(project, "b-1")["B-1"]
