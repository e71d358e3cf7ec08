"""A project as `automate` would leave it, made without a browser, and its TypeScript suite run without Surveyor."""

import base64
import io
import json
import os
import re
import subprocess
import zipfile

from rig import Project

from surveyor.core.assets import Assets, Lineage, Proof, VerificationAsset
from surveyor.core.files import write_text
from surveyor.core.record import digest
from surveyor.core.scenarios import Scenario, Scenarios
from surveyor.tasks.automate.typescript import write_suite
from surveyor.tasks.engine.suite import content_of


class Automated(Project):
    def holding(self, tests, others, text="It works.", **asset):
        """`tests` are by requirement, and `others` by their path in e2e/."""
        paths = {name: f"e2e/test_{name.lower().replace('-', '_')}.py" for name in tests}
        files = {paths[name]: test for name, test in tests.items()} | {f"e2e/{p}": one for p, one in others.items()}
        for path, content in files.items():
            write_text(self.root / path, content)
        lineage = Lineage(requirement=digest(text), files=list(files), content=content_of(self.root, list(files)))
        proofs = [Proof(sabotage="swallow", step="", checks=[])]
        known = {"state": "proved", "checks": 1, "proofs": proofs, "lineage": lineage} | asset
        assets = [VerificationAsset(requirement=name, test=f"{paths[name]}::test_it", **known) for name in tests]
        self.workspace.save(Assets(assets=assets))
        self.workspace.save(Scenarios(scenarios=[Scenario(requirement=name, text=text) for name in tests]))
        return self

    @property
    def records(self):
        return self.workspace, self.workspace.require(Scenarios), self.workspace.require(Assets)

    def translate(self):
        return write_suite(*self.records)


def play(project, *specs, **environment):
    """For each requirement, nothing if its spec went as expected, and else its error."""
    command = ["node", "node_modules/@playwright/test/cli.js", "test", "--reporter=json", *specs]
    folder, environment = project.root / "e2e-ts", os.environ | environment
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    found = {}
    for spec in (spec for suite in json.loads(done.stdout)["suites"] for spec in suite["specs"]):
        [test] = spec["tests"]
        went_wrong = test["status"] != "expected"
        found[spec["title"].partition(":")[0]] = test["results"][0]["error"]["message"] if went_wrong else ""
    assert done.returncode == any(found.values()), done.stdout
    return found


def left_behind(project):
    """All that a run wrote, the steps in the HTML report included."""
    folders = (project.root / "e2e-ts" / name for name in ("playwright-report", "test-results"))
    texts = [file.read_text(errors="replace") for folder in folders for file in folder.rglob("*") if file.is_file()]
    packed = re.search(r"data:application/zip;base64,([\w+/=]{100,})", "".join(texts))
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed[1]))) as archive:
        return "".join([*texts, *(archive.read(name).decode() for name in archive.namelist())])
