import pytest

from surveyor.core.config import load_config
from surveyor.core.errors import InputError
from surveyor.sensors.support.settings import Settings

MINIMAL = "version: 1\ntarget:\n  url: http://127.0.0.1:8000/\n"
ANN = "username: ann, password_env: P"


def load(folder, text):
    (folder / "surveyor.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_config(folder)


def test_version_and_target_are_enough(tmp_path):
    config = load(tmp_path, MINIMAL)
    assert (config.requirements, config.actors, config.target.allow_writes) == (["requirements.md"], {}, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = MINIMAL + "actors:\n  zoé: {role: café owner, username: zoé, password_env: P}\n"
    assert load(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == load(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "code", "names"),
    [
        ("", "config_key_missing", "version"),
        ("version: 1\ntarget: {}\n", "config_key_missing", "target.url"),
        (MINIMAL + "  allow_write: []\n", "config_key_unknown", "Did you mean allow_writes?"),
        ("version: 1\ntraget: {url: 'http://a/'}\n", "config_key_unknown", "Did you mean target?"),
        (MINIMAL.replace("1\n", "0\n", 1), "config_invalid", "version"),
        (MINIMAL.replace("http://", ""), "config_invalid", "starts with http://"),
        (MINIMAL + "  allow_writes: [http://127.0.0.1:8000/admin]\n", "config_invalid", "no path"),
        (MINIMAL + "version: 1\n", "config_invalid", "surveyor.yaml:4 is not valid YAML: version is given twice"),
        (MINIMAL + "actors:\n  visitor: {username: v, password_env: P}\n", "config_invalid", "anonymous actor"),
        (MINIMAL + "  allow_writes: ['https://*.example.com']\n", "config_invalid", "no pattern"),
        (MINIMAL + "  allow_reads: ['https://*.com']\n", "config_invalid", "subdomains"),
        (MINIMAL + "  allow_reads: ['http://*.0.0.1']\n", "config_invalid", "subdomains"),
        (MINIMAL + "  headers: {Cookie: a}\n", "config_invalid", "browser's own"),
        (MINIMAL + "  headers: {X-A: {evn: B}}\n", "config_key_unknown", "Did you mean env?"),
        (MINIMAL + "environments: {qa: {url: 'http://a/', redy: b}}\n", "config_key_unknown", "Did you mean ready?"),
        (MINIMAL + "environments: {qa: {}}\n", "config_key_missing", "environments.qa.url"),
        (MINIMAL + "barred: {}\n", "config_key_unknown", "barred"),
        (MINIMAL + "actors: {a: {username: a}}\n", "config_invalid", "needs password_env"),
        (MINIMAL + "actors: {a: {username: a, sign_in: saved, totp_env: T}}\n", "config_invalid", "does not use"),
        (
            MINIMAL + f"  basic_auth: {{{ANN}}}\nactors: {{a: {{{ANN}, sign_in: basic}}}}\n",
            "config_invalid",
            "each need the Authorization header",
        ),
        ("- a list\n", "config_invalid", "keys and values"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, code, names):
    with pytest.raises(InputError) as raised:
        load(tmp_path, text)
    assert raised.value.code == code
    assert names in raised.value.message


@pytest.mark.parametrize(
    "text",
    [
        MINIMAL + "actors:\n  a: {username: a, password_env: P, password: hunter-2}\n",
        MINIMAL + "actors:\n  a: {username: a, password_env: hunter-2}\n",
        MINIMAL + "actors:\n  a: {username: a, password_env: [hunter-2}\n",
        MINIMAL.replace("//", "//a:hunter-2@"),
        MINIMAL + "  headers: {Authorization: Bearer hunter-2}\n",
    ],
)
def test_a_password_put_in_the_file_is_refused_and_not_repeated(tmp_path, text):
    with pytest.raises(InputError) as raised:
        load(tmp_path, text)
    assert "hunter-2" not in f"{raised.value.message} {raised.value.details}"


def test_another_url_grants_no_writes(tmp_path):
    config = load(tmp_path, MINIMAL + "  allow_writes: [http://127.0.0.1:8000]\n").at("http://127.0.0.1:9000/")
    assert (config.target.url, config.target.allow_writes) == ("http://127.0.0.1:9000/", ["http://127.0.0.1:8000"])


STAGED = f"""{MINIMAL}  allow_writes: [http://127.0.0.1:8000]
  avoid: [export]
  ready: main
  reset: make wipe
  headers: {{X-Key: {{env: KEY}}}}
actors:
  ann: {{{ANN}}}
  bob: {{username: 1001, password_env: P, fields: {{Branch: 7}}}}
environments:
  qa:
    url: https://qa.example.test/
    ca_file: qa.pem
    headers: {{X-Stage: 2, X-Test: true}}
    actors:
      ann: {{username: ann@qa, sign_in: saved}}
"""


def test_an_environment_inherits_no_permission_secret_or_command(tmp_path, monkeypatch):
    monkeypatch.setenv("SURVEYOR_ENV", "qa")
    config = load(tmp_path, STAGED)
    target = config.target
    assert (target.url, target.avoid, target.ready) == ("https://qa.example.test/", ["export"], "main")
    assert (target.allow_writes, target.reset, list(target.headers)) == ([], "", ["X-Stage", "X-Test"])
    assert {name: actor.username for name, actor in config.actors.items()} == {"ann": "ann@qa", "bob": "1001"}


@pytest.mark.parametrize("name", ["", "qa"])
def test_plain_pytest_reads_the_file_as_surveyor_does(tmp_path, monkeypatch, name):
    for variable, value in {"SURVEYOR_ENV": name, "P": "password", "KEY": "key"}.items():
        monkeypatch.setenv(variable, value)

    def told(read):
        plain = [read.url, read.writable, read.readable, read.ready, read.reset, read.ca_file, read.environment]
        return [*plain, read.headers_for(read.url), read.credentials("bob"), read.is_saved("ann"), read.passwords]

    ours = Settings.of(load(tmp_path, STAGED).model_dump())
    assert told(Settings.read(tmp_path.resolve() / "surveyor.yaml")) == told(ours)


def test_an_unknown_environment_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SURVEYOR_ENV", "prod")
    with pytest.raises(InputError, match=r"no environment named prod\. It has qa"):
        load(tmp_path, STAGED)


@pytest.mark.parametrize("value", ["!!bool 0", "!!int ''", "!!timestamp x", "!!set [1]"])
def test_a_value_that_does_not_fit_its_tag_is_refused(tmp_path, value):
    (tmp_path / "surveyor.yaml").write_text(f"version: 1\nseed: {value}")
    with pytest.raises(InputError, match="does not fit its tag"):
        load_config(tmp_path)
