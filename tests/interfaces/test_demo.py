import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from rig import Project

from surveyor.core.parcels import files_under

ROOT = Path(__file__).parents[2]


@pytest.fixture
def site(tmp_path):
    """A wheel, unpacked."""
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "surveyor-demo")
    )
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True, cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


def test_a_wheel_holds_every_file_of_the_source(site):
    folders = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"].values()
    source = {name for folder in folders for name in files_under(ROOT, folder)}
    assert len(source) > 500 and source == set(files_under(site / "surveyor"))


@pytest.mark.sweep
def test_the_demo_finds_its_defect_from_a_wheel_outside_the_checkout(site, tmp_path):
    program = "from surveyor.interfaces import cli; assert '/site/' in cli.__file__; cli.main()"
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(
        [sys.executable, "-c", program, "demo", "--json"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    document = json.loads(done.stdout)
    unmet = {one["id"]: one["determination"] for one in document["requirements"] if one["determination"] != "verified"}
    assert (len(document["requirements"]), unmet) == (9, {"TB-9": "failed"})
    assert [finding["id"] for finding in document["findings"]] == ["variant-project-after-revocation"]
    assert (tmp_path / document["report"]["html"]).is_file()


def test_the_demo_overwrites_nobodys_project(tmp_path):
    (tmp_path / "surveyor.yaml").write_text("version: 1\n")
    assert Project(tmp_path).surveyor("demo", "--dir", ".", "--json").code == "folder_in_use"
    assert (tmp_path / "surveyor.yaml").read_text() == "version: 1\n"
