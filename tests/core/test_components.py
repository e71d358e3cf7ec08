"""Targets without pages, and components."""

import pytest

from surveyor.core.config import load_config
from surveyor.core.errors import InputError

URL = "url: http://127.0.0.1:8000/"


def configured(folder, text, environment=None):
    (folder / "surveyor.yaml").write_text(f"version: 1\n{text}\n")
    return load_config(folder, environment)


def test_a_command_alone_is_a_configuration_and_needs_no_requirements(tmp_path):
    config = configured(tmp_path, "target: {command: [sleep, 1]}")
    assert (config.target.command, config.target.url, config.requirements) == (["sleep", "1"], "", [])
    (tmp_path / "requirements.md").touch()
    assert load_config(tmp_path).requirements == ["requirements.md"]


def test_pages_alone_still_need_their_requirements(tmp_path):
    assert configured(tmp_path, f"target: {{{URL}}}").requirements == ["requirements.md"]


def test_an_environment_inherits_no_command_and_no_component(tmp_path):
    text = "target: {command: [a]}\ncomponents: {db: {command: [b]}}\nenvironments: {far: {command: [c]}}"
    config = configured(tmp_path, text, "far")
    assert (config.target.command, config.components) == (["c"], {})


def test_another_address_takes_the_api_along(tmp_path):
    config = configured(tmp_path, f"target: {{{URL}, api: {{url: 'http://127.0.0.1:8000/v1'}}}}")
    assert config.at("http://127.0.0.1:9000/app/").target.api.url == "http://127.0.0.1:9000/v1"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("target: {command: git --version}", "never passes through a shell"),
        ("target: {command: [true]}", "Put it in quotes"),
        ("target: {command: [python, 3.10]}", "Put it in quotes"),
        ("target: {command: [psql, 'postgresql://a:se-cret@b/c']}", "must not hold a password"),
        ("target: {command: []}", "needs a url"),
        ("target: {url: ''}", "needs a url"),
        ("target: {silent: true}", "target.url"),
        (f"target: {{{URL}, silent: true}}", "means nothing without command"),
        ("target: {command: [a], start: ./go}", "means nothing without url or api"),
        ("target: {api: {contract: a.json}}", "where the API is"),
        ("target: {api: {url: /v1}}", "starts with http"),
        (f"target: {{{URL}, api: {{actor: bo}}}}", "api.actor names bo"),
        (f"target: {{{URL}, api: {{tokens: {{bo: se-cret}}}}}}", "api.tokens.bo"),
        ("target: {terminal: {command: [a], steps: [{type: a, expect: b}]}}", "exactly one of"),
        ("target: {terminal: {command: [a], steps: [{press: Hyper}]}}", "names no key"),
        ("target: {terminal: {command: [a], steps: [{exit: 0}, {type: a}]}}", "steps after exit"),
        ("target: {command: [a], depends_on: db}", "target.depends_on names db"),
        ("target: {command: [a], depends_on: b}\ncomponents: {b: {command: [b], depends_on: target}}", "circle"),
        ("target: {command: [a]}\ncomponents: {target: {command: [b]}}", "other than target"),
        ("target: {command: [a]}\ncomponents: {a.b: {command: [b]}}", "letters, digits and hyphens"),
        (f"target: {{command: [a]}}\ncomponents: {{b: {{{URL}, reset: wipe}}}}", "only target can have"),
        ("target: {command: [a]}\ncomponents: {b: {command: [b], depend_on: a}}", "Did you mean depends_on?"),
    ],
)
def test_what_cannot_work_is_refused(tmp_path, text, said):
    with pytest.raises(InputError) as refusal:
        configured(tmp_path, text)
    assert said in refusal.value.message
    assert "se-cret" not in refusal.value.message
