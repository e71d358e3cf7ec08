import pytest
from gating import Release


@pytest.fixture
def release(tmp_path):
    return Release(tmp_path)
