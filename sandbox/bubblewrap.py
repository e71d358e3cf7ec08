"""A sandbox on this machine, by Linux's namespaces.

There are two layers. The outer one has only the empty network, and `berth` has the privilege to furnish it. The inner
one takes away the machine's files, its processes and that privilege.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from ..core.files import write_text
from .keeper import Charge, status_in, stop_in
from .provider import USER, WORKSPACE, Provider, Status, failure, missing, own_source

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SETTINGS = (
    "alternatives", "ca-certificates", "chromium", "chromium.d", "fonts", "ld.so.cache", "localtime", "mime.types",
    "pki/ca-trust", "pki/tls/certs", "ssl/certs", "ssl/openssl.cnf",
)  # fmt: skip
_BROWSER_VARIABLES = ("SURVEYOR_CHROMIUM", "PLAYWRIGHT_BROWSERS_PATH")
_START_S = 120


class Bubblewrap(Provider):
    def require(self) -> None:
        if not shutil.which("bwrap"):
            raise missing("There is no bwrap on PATH. Install bubblewrap, which needs Linux.")
        inner = [self._bwrap, "--unshare-user", "--unshare-pid", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
        if (done := subprocess.run([*self._network, *inner], capture_output=True, text=True)).returncode:
            said = done.stderr.strip()[:200].rstrip(".")
            raise missing(f"Bubblewrap cannot isolate here ({said}). The kernel must allow user namespaces.")

    def status(self) -> Status:
        return status_in(self.home)

    def start(self) -> None:
        sandbox, secrets = self.sandbox, self.secrets()
        places = json.dumps([(line.inside, line.port) for line in self.lines])
        berth = [*self._network, sys.executable, "-I", str(Path(__file__).with_name("berth.py"))]
        charge = Charge(
            berth=berth,
            then=[places, "-", *self._isolated(), *self.worker],
            **sandbox.model_dump(include={"ranges", "limits", "lifetime_minutes"}),
            lines=self.lines,
        )
        write_text(self.home / "charge.json", charge.model_dump_json())
        with (log := self.home / "log").open("wb"), log.open("ab") as output:
            keeper = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.keeper", str(self.home)], env=self._environment | secrets,
                cwd=self.home, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True,
            )  # fmt: skip
        deadline = time.monotonic() + _START_S
        while "started!" not in (printed := log.read_text(errors="replace")):
            if keeper.poll() is not None or time.monotonic() > deadline:
                keeper.terminate()
                for secret in secrets.values():
                    printed = printed.replace(secret, "[secret]")
                raise failure("The worker did not start", printed)
            time.sleep(0.1)

    def sync(self) -> list[str]:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.home / "workspace").mkdir(exist_ok=True)
        hosts = {"localhost": "127.0.0.1", "sandbox": "127.0.0.1"} | self.hosts
        write_text(self.home / "etc/hosts", "".join(f"{address} {name}\n" for name, address in hosts.items()))
        write_text(self.home / "etc/passwd", f"surveyor:x:{USER}:{USER}::/tmp:/bin/sh\n")
        write_text(self.home / "etc/nsswitch.conf", "passwd: files\nhosts: files\n")
        return self.exchange_by(self._isolated("--unshare-net"), self._environment)

    def stop(self) -> None:
        stop_in(self.home)

    def remove(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)

    @property
    def _bwrap(self) -> str:
        return shutil.which("bwrap") or "bwrap"

    @property
    def _network(self) -> list[str]:
        as_root = ["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL"]
        return [self._bwrap, *as_root, "--unshare-net", "--die-with-parent", "--dev-bind", "/", "/"]

    @property
    def _environment(self) -> dict[str, str]:
        path = f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin"
        browsers = {"PLAYWRIGHT_BROWSERS_PATH": str(Path.home() / ".cache/ms-playwright")}
        browsers |= {name: os.environ[name] for name in _BROWSER_VARIABLES if os.environ.get(name)}
        return self.variables | browsers | {"PATH": path}

    def _isolated(self, *more: str) -> list[str]:
        """Python, with the copy as its folder."""
        size = ["--size", str(self.sandbox.limits.disk_mb * 2**20)]
        return [
            self._bwrap, *more, "--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts",
            "--unshare-cgroup-try", "--uid", str(USER), "--gid", str(USER), "--hostname", "sandbox",
            "--cap-drop", "ALL", "--new-session", "--die-with-parent",
            "--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/dev/shm", *size, "--tmpfs", "/tmp",
            *self._mounts(), "--bind", str(self.home / "workspace"), WORKSPACE, "--chdir", WORKSPACE,
            "--remount-ro", "/dev", "--remount-ro", "/", sys.executable,
        ]  # fmt: skip

    def _mounts(self) -> Iterator[str]:
        """Programs and libraries, to read. Where the project or a home lies among them, it is covered."""
        chromium, browsers = (self._environment.get(name) for name in _BROWSER_VARIABLES)
        own = {sys.prefix, sys.base_prefix, *map(str, own_source().values()), str(browsers)}
        own |= {str(Path(chromium).resolve().parent)} if chromium else set()
        private = [self.project, self.home.parent, Path.home()]
        folders = [*map(Path, _SYSTEM), *(Path("/etc", name) for name in _SETTINGS), *map(Path, own)]
        if bare := next((one for one in private if one in folders), None):
            raise missing(f"The sandbox needs the programs in {bare}, and must not see the rest of it. Move them.")
        covered = [one for one in private if any(one.is_relative_to(folder) for folder in folders)]
        for folder in sorted({*folders, *covered}):
            yield from ("--tmpfs", str(folder)) if folder in covered else ("--ro-bind-try", str(folder), str(folder))
        for name in ("hosts", "passwd", "nsswitch.conf"):
            yield from ("--ro-bind", str(self.home / "etc" / name), f"/etc/{name}")
