"""The files that every suite has."""

from pathlib import Path

from ...core.errors import RefusedError
from ...core.generated import GeneratedFiles
from ...sensors import support
from ..engine.suite import SUITE
from .source import templates

CONFTEST = f"{SUITE}/conftest.py"


def scaffold() -> dict[str, str]:
    copied = sorted(file for file in Path(support.__file__).parent.iterdir() if file.suffix in (".py", ".js", ".json"))
    files = {f"{SUITE}/support/{file.name}": file.read_text(encoding="utf-8") for file in copied}
    for name in ("conftest.py", "pytest.ini", "requirements.txt"):
        files[f"{SUITE}/{name}"] = templates().get_template(f"{name}.jinja").render()
    return files | {f"{SUITE}/.gitignore": "__pycache__/\n.pytest_cache/\n"}


def require_fixtures(generated: GeneratedFiles) -> None:
    if (text := generated.read(CONFTEST)) is not None and "support.fixtures" not in text:
        raise RefusedError(
            "foreign_conftest",
            f"{CONFTEST} is not Surveyor's, so it is left alone. Add this line to it: from support.fixtures import *",
            then="surveyor verify",
        )
