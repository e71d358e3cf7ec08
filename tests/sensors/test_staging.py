"""The settings of a real staging system, against servers that the test owns."""

import json
import shlex
import socket
import ssl
import sys
from contextlib import contextmanager
from datetime import datetime

import pytest
import trustme
from apps.server import serve
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from rig import PASSWORD

from surveyor.core.config import load_config
from surveyor.core.errors import SurveyorError
from surveyor.flows.mission import Mission
from surveyor.sensors.browser import browsing
from surveyor.sensors.http import status_of
from surveyor.sensors.support import Tab
from surveyor.sensors.support.settings import Credentials
from surveyor.sensors.support.trouble import Unreachable
from surveyor.sensors.watchers import sign_of_application

PYTHON = shlex.quote(sys.executable)


def configured(folder, url, **target):
    (folder / "surveyor.yaml").write_text(json.dumps({"version": 1, "target": {"url": url, **target}}))
    return load_config(folder)


@contextmanager
def serve_securely(answer, certificate):
    certificate.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    with serve(answer) as server:
        server.get_request = lambda: (context.wrap_socket(server.socket.accept()[0], server_side=True), ("", 0))
        server.url = server.url.replace("http", "https")
        yield server


def test_headers_and_the_gates_password_go_to_the_target_and_nowhere_else(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "key-of-the-day")
    authority, seen = trustme.CA(), {}
    (tmp_path / "ca.pem").write_bytes(authority.cert_pem.bytes().decode().replace("\n", "\r\n").encode("utf-16"))
    gate, challenge = Credentials("gate", PASSWORD).header, (401, "No", {"WWW-Authenticate": "Basic realm=x"})

    def answer(request):
        seen[request.path] = (request.headers["X-Key"], request.headers["X-Stage"], request.headers["Authorization"])
        if request.headers["Authorization"] != gate:
            return challenge
        if request.path == "/away":
            return 302, "", {"Location": f"{other.url}/landing"}
        return 200, f"<img src={other.url}/image><form method=post action=/save><button>Save</button></form>"

    certificate = authority.issue_cert("127.0.0.1")
    with serve_securely(answer, certificate) as target, serve_securely(answer, certificate) as other:
        config = configured(
            tmp_path, target.url, allow_writes=[target.url], allow_reads=[other.url], ca_file="ca.pem",
            headers={"X-Key": {"env": "TEST_KEY"}, "X-Stage": 2},
            basic_auth={"username": "gate", "password_env": "TEST_PASSWORD"},
        )  # fmt: skip
        assert status_of(config) == 200
        with browsing(config) as session:
            (tab := Tab(session)).open("page")
            tab.click(tab.page.locator("button"))
            assert tab.try_open("away") == 401
            assert "key-of" not in session.secrets.scrub("key-of-the-day") + config.model_dump_json()
    assert {seen[path] for path in ("/", "/page", "/save", "/away")} == {("key-of-the-day", "2", gate)}
    assert {seen[path] for path in ("/image", "/landing")} == {(None, None, None)}


def test_no_client_is_stricter_about_certificates_than_the_browser(tmp_path, monkeypatch):
    def as_since_python_3_13(usual=ssl.create_default_context):
        (context := usual()).verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    # Its authority does not say what its key is for, as is usual for one made with `openssl req`.
    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Staging")
    made = x509.CertificateBuilder(subject, subject, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1))
    made = made.add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
    made = made.add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    (tmp_path / "ca.pem").write_bytes(pem := made.sign(key, SHA256()).public_bytes(Encoding.PEM))
    authority = trustme.CA.from_pem(pem, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    with serve_securely(lambda request: (200, "1.0"), authority.issue_cert("127.0.0.1")) as server:
        config = configured(tmp_path, server.url, ca_file="ca.pem")
        monkeypatch.setattr(ssl, "create_default_context", as_since_python_3_13)
        assert status_of(config) == 200
        assert sign_of_application(config, "version")


@pytest.mark.parametrize("fault", ["another authority", "another name"])
def test_a_private_authority_turns_no_check_off(tmp_path, fault):
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    issuer, name = (authority, "elsewhere.test") if fault == "another name" else (trustme.CA(), "127.0.0.1")
    with serve_securely(lambda request: (200, ""), issuer.issue_cert(name)) as server:
        config = configured(tmp_path, server.url, ca_file="ca.pem")
        with pytest.raises(SurveyorError, match=r"certificate .* was refused"):
            status_of(config)
        with browsing(config) as session, pytest.raises(Unreachable, match="CERT"):
            Tab(session).open("")
    assert server.received == []


def test_a_pattern_opens_subdomains_for_reading_only(tmp_path):
    with serve(lambda request: (200, "<p>Hi")) as target, serve(lambda request: (200, "")) as other:
        # The browser takes every name under localhost for loopback, so all of these are the second server.
        hosts = [f"http://{name}.localhost:{other.server_port}" for name in ("a.cdn", "cdn", "notcdn", "*.cdn")]
        with browsing(configured(tmp_path, target.url, allow_reads=hosts.pop())) as session:
            (tab := Tab(session)).open("")
            send = "([url, method]) => fetch(url, {method, mode: 'no-cors'}).catch(() => {})"
            for number, host in enumerate(hosts):
                for method in ("GET", "POST"):
                    tab.page.evaluate(send, [f"{host}/{number}", method])
            assert [session.settings.may_read(host) for host in hosts] == [True, False, False]
    assert other.received == [("GET", "/0")]


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def test_the_application_is_started_reset_once_and_stopped_with_its_children(tmp_path, port):
    start = f"{PYTHON} -m http.server {port} --bind 127.0.0.1 & wait"
    config = configured(tmp_path, f"http://127.0.0.1:{port}", start=start, reset="echo done >> resets")
    with Mission(tmp_path).application(), Mission(tmp_path).application():
        assert status_of(config) == 200
    assert (tmp_path / "resets").read_text() == "done\n"
    with pytest.raises(SurveyorError, match="Nothing answers"):
        status_of(config)


def test_an_application_that_answers_is_not_started_and_another_address_is_not_reset(tmp_path):
    with serve(lambda request: (200, "")) as one, serve(lambda request: (200, "")) as other:
        configured(tmp_path, one.url, start="touch started", reset="touch reset")
        with Mission(tmp_path, url=other.url).application():
            assert not (tmp_path / "reset").exists()
        with Mission(tmp_path).application():
            assert ((tmp_path / "started").exists(), (tmp_path / "reset").exists()) == (False, True)


@pytest.mark.parametrize(
    ("target", "code", "says"),
    [
        ({"start": 'echo "no db for $TEST_PASSWORD"; exit 3'}, "command_failed", "status 3. Its last words: no db for"),
        ({"start": "sleep 60", "command_timeout": 0.3}, "command_failed", "target.start got no answer"),
        ({"reset": "sleep 60", "command_timeout": 0.3}, "command_failed", "target.reset did not end"),
        ({"ca_file": "surveyor.yaml"}, "config_invalid", "no certificate"),
        ({"ca_file": "absent.pem"}, "config_invalid", "cannot be read"),
        ({"headers": {"X-Key": {"env": "TEST_UNSET"}}}, "password_unset", "the header X-Key"),
        ({"headers": {"X-Key": {"env": "TEST_PASSWORD"}}}, "config_invalid", "ASCII"),
    ],
)
def test_a_setting_that_cannot_work_is_named(tmp_path, port, target, code, says):
    gate = {"username": "gate", "password_env": "TEST_PASSWORD"}
    configured(tmp_path, f"http://127.0.0.1:{port}", basic_auth=gate, **target)
    with pytest.raises(SurveyorError) as raised, Mission(tmp_path).application():
        pass
    assert raised.value.code == code
    assert says in raised.value.message
    assert PASSWORD not in raised.value.message
