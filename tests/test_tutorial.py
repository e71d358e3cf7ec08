"""docs/tutorial.md, typed into one shell as it is written. Only the port is another."""

import doctest
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from manual import examples_in
from rig import SURVEYOR
from services import free_ports

PERSON = {
    f"GIT_{who}_{what}": "reader@example.invalid" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
}


def edited(text, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] == sign) for sign in "-+")
    assert old in text
    return text.replace(old, new)


def transcript():
    """What is typed, and what each command is shown to print. Its real output goes to a numbered file."""
    setup, *examples = [one for one in examples_in("docs/tutorial.md") if one.language != "inline"]
    assert setup.text.startswith("make setup")  # Which `make sweep` has done.
    script, files, expected = ["set -e"], {}, []
    for one in examples:
        if one.file:
            files[one.file] = edited(files[one.file], one.text) if one.language == "diff" else one.text
            script.append(f"printf %s {shlex.quote(files[one.file])} >{one.file}")
        elif one.language == "sh":
            script.append(one.text)
        else:
            for command, shown in one.commands:
                script.append(f"{command} >../{len(expected)}.out || true")
                expected.append((command, "\n".join(shown)))
    return script, expected


@pytest.mark.sweep
def test_the_tutorial_goes_as_it_says(tmp_path):
    script, expected = transcript()
    (folder := tmp_path / "mysite").mkdir()
    (port,), path = free_ports(1), f"{Path(SURVEYOR).parent}{os.pathsep}{os.environ['PATH']}"
    typed = "\n".join(script).replace("8000", str(port))
    # A suite that takes itself for a parallel worker does not start the application.
    shell = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    subprocess.run(["bash", "-c", typed], cwd=folder, env=shell | PERSON | {"PATH": path}, check=True)

    assert len(expected) > 8
    for number, (command, shown) in enumerate(expected):
        printed = (tmp_path / f"{number}.out").read_text().strip()
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
