import pytest

from surveyor.core.config import load_config
from surveyor.core.errors import InputError

MINIMAL = "version: 1\ntarget:\n  url: http://127.0.0.1:8000/\n"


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
        (MINIMAL.replace("1\n", "2\n", 1), "config_invalid", "version"),
        (MINIMAL.replace("http://", ""), "config_invalid", "starts with http://"),
        (MINIMAL + "  allow_writes: [http://127.0.0.1:8000/admin]\n", "config_invalid", "no path"),
        (MINIMAL + "version: 1\n", "config_invalid", "surveyor.yaml:4 is not valid YAML: version is given twice"),
        (MINIMAL + "actors:\n  visitor: {username: v, password_env: P}\n", "config_invalid", "anonymous actor"),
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
    ],
)
def test_a_password_put_in_the_file_is_refused_and_not_repeated(tmp_path, text):
    with pytest.raises(InputError) as raised:
        load(tmp_path, text)
    assert "hunter-2" not in f"{raised.value.message} {raised.value.details}"


def test_another_url_grants_no_writes(tmp_path):
    config = load(tmp_path, MINIMAL + "  allow_writes: [http://127.0.0.1:8000]\n").at("http://127.0.0.1:9000/")
    assert (config.target.url, config.target.allow_writes) == ("http://127.0.0.1:9000/", ["http://127.0.0.1:8000"])
