import pytest
from assessing import Desk


@pytest.fixture
def desk(tmp_path):
    """A folder with no surveyor.yaml."""
    return Desk(tmp_path)
