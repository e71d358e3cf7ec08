import pytest
from released import released_project

collect_ignore = ["workspace"]


@pytest.fixture
def released(tmp_path):
    return released_project(tmp_path)
