"""The SDK's own client, as a coding agent would use it."""

import html
import json
import os
from operator import methodcaller
from urllib.parse import parse_qs

import anyio
import pytest
from apps.server import serve
from governing import ME, NOTE, all_files, governed_project, last_ending
from mcp import Client, StdioServerParameters
from rig import SURVEYOR

from surveyor.core.files import write_text
from surveyor.flows.governing import submit
from surveyor.interfaces.remote.tools import tools_for

STEPS = [
    'When a visitor goes to "/"',
    'And he fills in "Wish" with "{wish}"',
    'And he presses "Add"',
    'Then he sees "{wish}"',
]
FREE = {"may": ["safe-write", "code-write", "execute-tests"]}


def wall():
    wishes = []

    def answer(request):
        if request.command == "POST":
            wishes.extend(parse_qs(request.body).get("wish", []))
            return 303, "", {"Location": "/"}
        form = "<form method=post><label>Wish <input name=wish></label><button>Add</button></form>"
        return 200, f"<title>Wall</title><h1>Wall</h1>{form}<p>{html.escape(' '.join(wishes))}"

    return serve(answer)


def error_of(answer):
    assert answer.is_error
    return json.loads(answer.content[0].text)["error"]


@pytest.mark.sweep
def test_an_agent_takes_a_requirement_to_verified_with_one_approval_on_the_command_line(tmp_path, team_server):
    async def work(client, project):
        async def call(tool, **arguments):
            answer = await client.call_tool(tool, arguments)
            assert not answer.is_error, answer.content
            return answer.structured_content

        async def verify():
            outcome = await call("verify", only=["R-1"], wait=0)
            assert outcome["state"] == "running"
            (verdict,) = (await call("proceed", request=outcome["request"], wait=600))["result"]["requirements"]
            return verdict["determination"], verdict["basis"]

        (standing,) = (await call("list_requirements", determination="unverified"))["result"]
        assert (await call("explain_requirement", requirement=standing["id"]))["gap"]["basis"] == "partial"
        assert 'textbox "Wish"' in (await call("see_screen", screen="wall"))["tree"]
        assert (await call("steps_guide"))["checks"]
        bad = await call("propose_steps", requirement="R-1", steps=["When a visitor juggles", STEPS[-1]])
        assert bad["result"]["error"]["code"] == "steps_refused"
        assert (await call("propose_steps", requirement="R-1", steps=STEPS))["status"] == 0
        assert await verify() == ("unverified", "proposed")
        seen = await client.call_tool("see_step", {"requirement": "R-1"})
        assert ([part.type for part in seen.content], "Wall" in seen.content[0].text) == (["text", "image"], True)

        held = await call("ask_to_vouch", requirement="R-1")
        assert (await call("proceed", request=held["request"]))["state"] == "held"
        approval = project.surveyor("approve", held["request"])
        assert all(line in approval.out for line in [*STEPS, "Whatever is wished"])
        assert (await call("proceed", request=held["request"]))["status"] == 0
        assert await verify() == ("verified", "authored")
        assert (await call("list_requirements", determination="unverified"))["result"] == []
        again = await call("propose_steps", requirement="R-1", steps=STEPS)
        assert again["result"]["error"]["code"] == "file_in_use"
        project.edit("requirements.md", "graces the wall", "is kept from everybody")
        assert (await call("explain_requirement", requirement="R-1"))["written"]["proposed"]

    async def connect(project):
        command = ["mcp", "--project", str(project.root)]
        async with Client(
            StdioServerParameters(command=SURVEYOR, args=command, env=os.environ | team_server)
        ) as client:
            await work(client, project)

    with wall() as target:
        project = governed_project(tmp_path, FREE, target.url, users={ME.name: "lead"})
        project.edit("requirements.md", "A visitor can add a note.", "Whatever is wished graces the wall thereafter.")
        project.explore()
        anyio.run(connect, project)
    assert project.surveyor("audit", "--check", "--json").json | {"checked": 0} == {
        "ok": True, "checked": 0, "damaged": {}, "unfinished": [], "next": "surveyor status",
    }  # fmt: skip


def in_process(project, ask):
    async def connect():
        async with Client(tools_for(project.workspace)) as client:
            return await ask(client)

    return anyio.run(connect)


def test_no_tool_approves_or_takes_a_verdict_and_each_says_whether_it_only_reads(tmp_path):
    tools = in_process(governed_project(tmp_path), lambda client: client.list_tools()).tools
    acting = {tool.name: set(tool.input_schema["properties"]) for tool in tools if not tool.annotations.read_only_hint}
    assessing = set().union(*(acting.pop(name) for name in list(acting) if name.startswith("assess_")))
    assert assessing == {
        "name", "lens", "rubric", "min_passes", "max_passes", "screens", "wait", "churn", "note", "units", "findings",
        "voices", "skip", "deltas", "more", "choice", "reason", "severity", "dry_run",
    }  # fmt: skip
    assert set(acting) == {"propose_steps", "verify", "ask_to_vouch", "run", "heal", "proceed"}
    assert set().union(*acting.values()) == {
        "requirement",
        "steps",
        "only",
        "rediscover",
        "wait",
        "apply",
        "paths",
        "request",
    }
    assert [tool.name for tool in tools if not (tool.output_schema and tool.description)] == ["see_step"]


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("approve", {"request": "0123456789"}, "unknown_tool"),
        ("run", {"role": "lead"}, "role_claimed"),
        ("run", {"url": "http://127.0.0.1:1"}, "request_invalid"),
        ("run", {"only": ["x" * 100_000]}, "request_too_large"),
        ("propose_steps", {"requirement": "R-1", "steps": ["Then a\n@req:R-1\nScenario: b"]}, "request_invalid"),
        ("heal", {"paths": ["/etc"]}, "outside_workspace"),
        ("ask_to_vouch", {"requirement": "R-1"}, "nothing_proposed"),
    ],
)
def test_a_bad_call_is_refused_with_a_code_audited_and_does_nothing(tmp_path, tool, arguments, code):
    project = governed_project(tmp_path, FREE)
    before = all_files(project)
    assert error_of(in_process(project, lambda client: client.call_tool(tool, arguments)))["code"] == code
    assert (last_ending(project)["code"], all_files(project)) == (code, before)


def test_an_agent_without_a_role_cannot_read_and_none_can_use_another_s_request(tmp_path):
    project = governed_project(tmp_path / "a", FREE, agent="")
    assert error_of(in_process(project, lambda it: it.call_tool("list_requirements", {})))["code"] == "not_permitted"
    project = governed_project(tmp_path / "b", FREE)
    arguments = {"request": submit(project.workspace, ME, NOTE).id}
    assert error_of(in_process(project, lambda it: it.call_tool("proceed", arguments)))["code"] == "not_permitted"


def test_vouching_is_bound_to_the_steps_that_the_person_read(tmp_path):
    project, path = governed_project(tmp_path, FREE, users={ME.name: "lead"}), "e2e/features/proposed/r_1.feature"
    write_text(tmp_path / path, f"Feature: F\n@req:R-1 @proposed\nScenario: S\n{STEPS[-1]}\n")
    held = in_process(project, lambda it: it.call_tool("ask_to_vouch", {"requirement": "R-1"})).structured_content
    assert project.surveyor("approve", held["request"]).status == 0
    project.edit(path, "{wish}", "Wall")
    error = error_of(in_process(project, lambda it: it.call_tool("proceed", {"request": held["request"]})))
    assert (error["code"], path in error["message"], "@proposed" in (tmp_path / path).read_text()) == (
        "plan_changed", True, True,
    )  # fmt: skip


def test_steps_are_not_vouched_for_along_with_another_requirement_s(tmp_path):
    project = governed_project(tmp_path)
    scenarios = "".join(f"@req:{name} @proposed\nScenario: S\n{STEPS[-1]}\n" for name in ("R-1", "R-2"))
    write_text(tmp_path / "e2e/features/both.feature", f"Feature: F\n{scenarios}")
    assert error_of(in_process(project, lambda it: it.call_tool("ask_to_vouch", {"requirement": "R-1"})))["details"]


def test_the_gate_and_the_lessons_are_the_command_line_s(reported):
    gate, lessons = (in_process(reported, methodcaller("call_tool", tool, {})) for tool in ("gate", "list_lessons"))
    assert gate.structured_content == reported.ask("gate").document
    assert lessons.structured_content["result"] == reported.ask("lessons", "--all").fields["lessons"] != []
