"""Two endpoints on loopback: one that says what a test scripts, and llama.cpp with a real, very small model."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from .server import serve

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = Path(os.environ.get("SURVEYOR_TEST_MODEL") or _CACHE / "surveyor" / "model")
JSON = {"Content-Type": "application/json"}


@contextmanager
def scripted(*answers, usage=(100, 10)):
    """An answer is text, an object to be sent as its JSON, or a raw (status, body, headers). The last one repeats."""

    def answer(request):
        server.asked.append(json.loads(request.body))
        server.headers = request.headers
        said = answers[min(len(server.asked), len(answers)) - 1]
        if callable(said) or isinstance(said, tuple):
            return said(request) if callable(said) else said
        text = said if isinstance(said, str) else json.dumps(said)
        if request.path == "/v1/messages":
            reply, names = {"content": [{"type": "text", "text": text}]}, ("input_tokens", "output_tokens")
        else:
            reply, names = {"choices": [{"message": {"content": text}}]}, ("prompt_tokens", "completion_tokens")
        return 200, json.dumps(reply | ({"usage": dict(zip(names, usage, strict=True))} if usage else {})), JSON

    with serve(answer) as server:
        server.asked = []
        yield server


@contextmanager
def llama(key):
    program = shutil.which("llama-server", path=f"{HOME / 'llama' / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert program and (HOME / "model.gguf").exists(), "Run scripts/install-model first."
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [program, "--model", HOME / "model.gguf", "--host", "127.0.0.1", "--port", str(port), "--api-key", key]
    command += ["--ctx-size", "4096", "--parallel", "1", "--threads", "1", "--temp", "0", "--offline"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while not _is_ready(port):
            assert process.poll() is None and time.monotonic() < deadline, "llama-server did not start."
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        process.kill()
        process.wait()


def _is_ready(port):
    with suppress(OSError):
        connection = HTTPConnection("127.0.0.1", port, timeout=5)
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False
