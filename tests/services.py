"""Real servers for a team: Prefect with its scheduler and UI, SeaweedFS, Gitea, and workers."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from rig import SURVEYOR

from surveyor.core.assets import Assets
from surveyor.core.record import digest
from surveyor.core.scenarios import Scenarios
from surveyor.core.triage import Retirement, Triage, save_triage

TOOLS = Path(__file__).parents[1] / ".venv" / "tools" / "bin"
KEYS = {"AWS_ACCESS_KEY_ID": "dummy-key-id", "AWS_SECRET_ACCESS_KEY": "dummy-secret-0123456789"}
AWS = KEYS | {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_MAX_ATTEMPTS": "1",
}


def tool(name):
    found = shutil.which(name, path=f"{TOOLS}:{os.environ['PATH']}")
    assert found, f"There is no {name}. Run scripts/install-tools."
    return found


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def until(look, what, seconds=300):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := look():
                return found
        time.sleep(0.25)
    raise AssertionError(f"Waited in vain for {what}.")


class _Patient(httpx.HTTPTransport):
    def handle_request(self, request):
        """Prefect answers 503 while its database is locked, and its own client then asks again too."""
        request.headers["Connection"] = "close"  # It drops an idle one just when a client would use it again.
        while (response := super().handle_request(request)).status_code == 503:
            response.close()
            time.sleep(0.25)
        return response


def prefect_client(url):
    return httpx.Client(base_url=f"{url}/api", transport=_Patient(), timeout=60)


def kill(process):
    """With all that it has started, and no warning: as when its machine goes."""
    with suppress(psutil.NoSuchProcess):
        (first := psutil.Process(process.pid)).suspend()
        for one in [*first.children(recursive=True), first]:
            with suppress(psutil.NoSuchProcess):
                one.send_signal(signal.SIGKILL)
    if isinstance(process, subprocess.Popen):
        process.wait()


@contextmanager
def started(command, log, **options):
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        kill(process)


def worker(project, name, environment, limit=1):
    command = [SURVEYOR, "worker", "--name", name, "--limit", str(limit)]
    return started(command, project.root.with_name(f"{name}.log"), cwd=project.root, env=os.environ | environment)


@contextmanager
def seaweed(folder):
    """Gives its endpoint. It has the bucket `evidence`, and takes only `KEYS`."""
    import boto3

    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = [tool("weed"), "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3"]
    command += ["-s3.port.iceberg=0", "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=50"]
    command += ["-master.electionTimeout=1s", *(f"-{name}={port}" for name, port in ports.items())]
    url = f"http://127.0.0.1:{ports['s3.port']}"
    with started(command, folder / "log", env=os.environ | KEYS, cwd=folder):
        until(lambda: httpx.get(url, trust_env=False), "SeaweedFS")
        s3 = boto3.Session(*KEYS.values(), region_name="us-east-1").client("s3", endpoint_url=url)
        s3.create_bucket(Bucket="evidence")
        s3.put_object(Bucket="evidence", Key="ready", Body=b"ready" * 1000)
        yield url


GITEA_SETTINGS = """\
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
"""


@contextmanager
def gitea():
    """Gives its address, and a token for each of two accounts. Lists come two items a page."""
    (port,) = free_ports(1)
    with tempfile.TemporaryDirectory() as name:
        (home := Path(name)).chmod(0o777)
        (home / "app.ini").write_text(GITEA_SETTINGS.format(port=port))
        (home / "app.ini").chmod(0o666)
        command = [shutil.copy(tool("gitea"), home), "--work-path", name, "--config", f"{name}/app.ini"]
        options = {"cwd": home, "env": {"HOME": name, "USER": "nobody", "PATH": "/usr/local/bin:/usr/bin:/bin"}}
        options |= {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}  # It refuses to run as root.
        subprocess.run([*command, "migrate"], check=True, capture_output=True, **options)
        tokens = []
        for user in ("qa", "other"):
            create = [
                "admin",
                "user",
                "create",
                "--username",
                user,
                "--email",
                f"{user}@example.test",
                "--access-token",
            ]
            create += ["--random-password", "--must-change-password=false", "--admin"]
            done = subprocess.run([*command, *create], check=True, capture_output=True, text=True, **options)
            tokens.append(next(line.split()[-1] for line in done.stdout.splitlines() if "token" in line.lower()))
        with started([*command, "web"], home / "log.txt", **options):
            url = f"http://127.0.0.1:{port}"
            until(lambda: httpx.get(f"{url}/api/healthz", trust_env=False).is_success, "Gitea")
            yield url, *tokens


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "init.defaultBranch=main"]
    return subprocess.run(
        ["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True
    ).stdout.strip()


def commit_all(folder, message="All"):
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "--allow-empty", "-qm", message]):
        git(folder, *arguments)
    return git(folder, "rev-parse", "HEAD")


def narrowed(project, *ids):
    """With only these of its requirements, and no access variants, so that a whole run is short."""
    workspace, file = project.workspace, project.root / "requirements.md"
    file.write_text("".join(line for line in file.read_text().splitlines(True) if line[2:5] in ids or line[0] != "-"))
    scenarios, assets = workspace.require(Scenarios), workspace.require(Assets)
    derived = (one for one in scenarios.scenarios if one.origin == "variant")
    retired = {one.requirement: Retirement(reason="Slow", wording=digest(one.text)) for one in derived}
    save_triage(Triage(retired=retired), project.root)  # Or `verify` would bring them back.
    scenarios.scenarios = [one for one in scenarios.scenarios if one.requirement in ids]
    assets.assets = [one for one in assets.assets if one.requirement in ids]
    for record in (scenarios, assets):
        workspace.save(record)
    for folder in ("runs", "history", "prefect"):
        shutil.rmtree(workspace.root / folder, ignore_errors=True)
    return project
