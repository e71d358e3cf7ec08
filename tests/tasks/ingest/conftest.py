from textwrap import dedent

import pytest

from surveyor.tasks.ingest import Sources, ingest
from surveyor.tasks.review import review


@pytest.fixture
def read(tmp_path):
    """Writes files into a project, and ingests it. `requirements.md` is reviewed first."""

    def read(files, *given, exclude=(), strict=False):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        stated = review([tmp_path / "requirements.md"], tmp_path).requirements if "requirements.md" in files else []
        return ingest(Sources(tmp_path, given or ["."], exclude), stated, strict=strict)

    return read
