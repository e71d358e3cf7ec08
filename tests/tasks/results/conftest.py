import json

import pytest

from surveyor.tasks.results import read_results


@pytest.fixture
def read(tmp_path):
    """Reads bytes, text or JSON values, each as a file of its own."""

    def read(*contents):
        paths = [tmp_path / f"run{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_results(paths)

    return read


@pytest.fixture
def outcomes(read):
    return lambda *contents: [(test.status, test.attempts) for test in read(*contents).tests]
