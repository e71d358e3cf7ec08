import os

import pytest
from governing import ME, refused

from surveyor.core.governance import actions
from surveyor.core.governance.actions import Intent, action_of
from surveyor.core.governance.policy import POLICY_FILE, Caller, NoPolicy, load_policy
from surveyor.core.words import data_file
from surveyor.interfaces.cli import cli

ROLES = "roles: {tester: {may: safe-write}, lead: {approves: [admin]}, viewer: }\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("roles: [", "not valid YAML"),
        ("", "keys and values"),
        ("roles: {a: {may: [write]}}", "roles.a.may.1"),
        ("rolls: {}", "Did you mean roles?"),
        ("roles: {a: {}, a: {may: [admin]}}", "given twice"),
        ("roles: {a: {may: [admin], asks: [admin]}}", "both may and asks"),
        (ROLES + "users: {ann: boss}", "users.ann has the role boss"),
        (ROLES + "agent: lead", "an agent never does"),
        (ROLES + "deployments: boss", "deployments has the role boss"),
        (ROLES + "prefect_ui: boss", "prefect_ui has the role boss"),
        (ROLES + "tokens: {a: {role: lead, env: T}, b: {role: tester, env: T}}", "one variable"),
        (ROLES + "approval_minutes: 0", "approval_minutes"),
    ],
)
def test_a_policy_that_cannot_be_used_names_the_cause(tmp_path, text, names):
    (tmp_path / POLICY_FILE).write_text(text)
    with refused("policy_invalid") as caught:
        load_policy(tmp_path)
    assert names in caught.value.message


def test_only_a_policy_that_is_not_there_counts_as_none(tmp_path):
    assert isinstance(load_policy(tmp_path), NoPolicy)
    (tmp_path / "surveyor.policy.yml").write_text(ROLES)
    with refused("policy_invalid") as caught:
        load_policy(tmp_path)
    assert caught.value.details == {"path": "surveyor.policy.yml"}
    (tmp_path / POLICY_FILE).symlink_to("nowhere")
    with refused("unreadable_file"):
        load_policy(tmp_path)


def test_each_channel_gets_only_the_role_that_is_given_to_it(tmp_path):
    (tmp_path / POLICY_FILE).write_text(ROLES + "users: {ann: lead, '*': tester}")
    policy = load_policy(tmp_path)
    channels = ("command", "flow", "deployment", "http", "mcp", "prefect-ui")
    assert [policy.role_of(Caller(channel=one, name="ann")) for one in channels] == ["lead", "lead", "", "", "", ""]
    assert policy.role_of(Caller(channel="command", name="bob")) == "tester"


def test_a_variable_does_not_say_who_is_at_the_machine(monkeypatch):
    for variable in ("USER", "LOGNAME", "USERNAME"):
        monkeypatch.setenv(variable, "lea")
    assert Caller.at_this_machine("command") == ME


def commands(group=cli, prefix=""):
    for name, command in group.commands.items():
        yield prefix + name, command
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else ()


def test_the_list_of_actions_and_the_commands_agree_in_every_name():
    listed, known = data_file(actions.__file__, "actions.yaml")["actions"], dict(commands())
    assert set(listed) - {"reach", "pull-request", "share", "schedule"} == set(known)
    borrowed = {"files", "paths", "against", "own_tests", "mends_own_tests"}
    for name, command in known.items():
        variants = [listed[name], *listed[name].get("with", {}).values()]
        named = {one for variant in variants for key in ("paths", "exports", "private") for one in variant.get(key, ())}
        assert {*named, *listed[name].get("with", ())} - borrowed <= {one.name for one in command.params}, name


def test_an_action_that_is_not_listed_is_refused():
    with refused("not_permitted"):
        action_of(Intent(action="format-disk"))


@pytest.mark.parametrize(
    ("channel", "name", "role", "is_own_approval", "reports"),
    [
        ("console", "ann", "owner", True, 3),
        ("continuous", "ann", "owner", False, 3),
        ("http", "the API's caller", "guest", False, 0),
        ("http", "ann", "", False, 0),
        ("mcp", "ann", "guest", False, 0),
    ],
)
def test_without_a_policy_only_whoever_is_at_the_machine_is_trusted(channel, name, role, is_own_approval, reports):
    policy, caller = NoPolicy.make(), Caller(channel=channel, name=name)
    assert (policy.role_of(caller), policy.is_own_approval(caller)) == (role, is_own_approval)
    assert policy.tests_may_change(caller) == ["/e2e/**/*.xml", "/e2e/**/*.html", "/e2e/**/*.log"][:reports]


def test_without_a_policy_a_guest_may_ask_for_all_but_admin():
    asks = ["safe-write", "code-write", "execute-tests", "external-network", "destructive"]
    assert NoPolicy.make().roles["guest"].model_dump() == {"may": [], "asks": asks, "approves": []}


def test_an_account_without_a_name_goes_by_its_number(monkeypatch):
    monkeypatch.setattr(os, "getuid", lambda: 1_999_999_999)
    assert Caller.at_this_machine("command").name == "1999999999"


def test_an_argument_that_was_not_given_changes_no_level():
    given = {"dry_run": False, "url": None, "only": (), "headed": True, "seed": 0, "note": "\udcff"}
    intent = Intent.of("clean", given, "staging")
    assert (intent.arguments, intent.environment) == ({"headed": True, "seed": "0", "note": "\\udcff"}, "staging")
    assert "destructive" in action_of(intent).levels
    assert action_of(Intent.of("clean", {"dry_run": True})).live


def test_only_an_action_that_may_write_records_has_them_in_its_scope():
    scopes = [action_of(Intent(action=name)).scope for name in ("report", "reach")]
    assert ["/.surveyor/runs/" in scope for scope in scopes] == [True, False]


def test_a_version_too_long_for_python_is_refused(tmp_path):
    (tmp_path / "surveyor.policy.yaml").write_text("version: " + "9" * 5000)
    with refused("policy_invalid"):
        load_policy(tmp_path)
