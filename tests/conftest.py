import os
import pickle

import pytest
from apps.board import ACTORS, FaultyBoard, FaultySite
from filelock import FileLock
from governing import TOKENS
from reporting import afresh
from rig import PASSWORD, Project

from surveyor.core.workspace import Workspace
from surveyor.flows.embedding import LocalServer
from surveyor.interfaces.demo.web import serving
from surveyor.sensors.browser import chromium

os.environ["TEST_PASSWORD"] = PASSWORD
os.environ.update(TOKENS)
os.environ["PYTEST_ADDOPTS"] = "-p no:schemathesis -p no:hypothesispytest"  # They double the start of each pytest.
os.environ.pop("PREFECT_API_URL", None)
for _name in [name for name in os.environ if name.startswith("GITHUB_")]:  # These tests may run in a job themselves.
    del os.environ[_name]

END_TO_END = (
    "test_demo.py",
    "test_other_builds.py",
    "test_awkward_pages.py",
    "test_healing.py",
    "test_hunt.py",
    "test_mcp.py",
    "test_survey.py",
    "test_door.py",
    "test_written_steps.py",
)
BOARD_REQUIREMENTS = """\
# Board

## Access
- B-1: The owner can sign in.
- B-2: A member must not be able to delete a project.
- B-3: When the owner removes a member from a project, the member shall lose access to it.
- B-4: An outsider must not be able to see a project.

## Projects
- B-5: The owner can create a project with a name, and it appears in the list of projects.
- B-6: The system shall reject a project that has no name.
- B-7: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
- B-8: The owner can add an invoice.
"""


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a page."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests go to one worker, which builds their fixtures once. Long groups go first.

    The pipeline's tests make `verified`. The others that need it come after the long groups, so that none waits for it.
    """

    def turn(item):
        if "verified" in item.fixturenames:
            return 0 if item.path.name == "test_pipeline.py" else 2
        return 1 if item.path.name in END_TO_END else 3

    for item in items:
        file = item.nodeid.partition("::")[0].replace("/", ".")
        item.add_marker(pytest.mark.xdist_group(f"{file}.{turn(item)}"))
    items.sort(key=turn)


@pytest.fixture(scope="session")
def running_board():
    with serving(board := FaultyBoard(PASSWORD), FaultySite) as url:
        board.url = url
        yield board


@pytest.fixture
def board(running_board, verified):
    """The application that `verified` was made from. Its faults last for one test."""
    running_board.received.clear()
    yield running_board
    running_board.faults.clear()
    running_board.hang_ups = 0
    for nameless in [one for one in running_board.projects.values() if not one.name.strip()]:  # A fault lets them in.
        del running_board.projects[nameless.id]


@pytest.fixture(scope="session")
def verified(running_board, tmp_path_factory):
    """A project after its first `surveyor verify`, on the embedded Prefect server. Tests change only copies.

    One worker makes it. Each takes a copy, and gives its own board the data that the first one's was left with.
    """
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "verified"
    with FileLock(shared.with_suffix(".lock")):
        if not (kept := shared.with_suffix(".pickle")).exists():
            first = Project.at(shared, running_board.url, BOARD_REQUIREMENTS, ACTORS).surveyor("verify", "--json")
            kept.write_bytes(pickle.dumps((first, running_board.url, running_board.data())))
    project = Project(shared).copy(tmp_path_factory.mktemp("verified"))
    project.first, url, data = pickle.loads(kept.read_bytes())
    project.edit("surveyor.yaml", url, running_board.url)
    running_board.restore(data)
    return project


@pytest.fixture
def project(verified, board, tmp_path):
    return verified.copy(tmp_path)


@pytest.fixture
def reported(verified, tmp_path):
    """For tests that touch no application. Its one run is fresh, and reported."""
    return afresh(verified, tmp_path)


@pytest.fixture(scope="session")
def team_server(tmp_path_factory):
    """The environment that selects a real, shared Prefect server. It also spares each command a server's start."""
    folder = tmp_path_factory.mktemp("team")
    server = LocalServer(Workspace(folder))
    server.wait_until_ready()
    yield {"PREFECT_API_URL": f"{server.url}/api", "PREFECT_HOME": str(folder / "client")}
    server.stop()


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched
