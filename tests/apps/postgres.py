"""A real PostgreSQL server on loopback, for as long as a test needs it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote


def _programs():
    places = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), Path(sys.prefix, "postgresql/bin/initdb")]
    found = next((str(place) for place in places if place.is_file()), shutil.which("initdb"))
    assert found, "PostgreSQL is missing. Run: sh scripts/install-postgres"
    return Path(found).resolve().parent


@contextmanager
def postgres(password):
    """Yields the address of a superuser's database."""
    programs, user = _programs(), "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def call(program, *arguments):
            command = [programs / program, "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password, encoding="utf-8")
        for path in [folder, Path(folder, "password")] * bool(user):
            shutil.chown(path, user)
        call(
            "initdb",
            "--username=app",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--no-locale",
            "-EUTF8",
        )
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        call("pg_ctl", "--wait", "--log=log", f"--options={options}", "start")
        try:
            yield f"postgresql://app:{quote(password, safe='')}@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "--mode=immediate", "stop")
