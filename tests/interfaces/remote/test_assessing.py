"""`surveyor assess` over MCP, through the SDK's own client."""

import json

import anyio
from assessing import ALL_VOICES, REASON, Desk, add, grade
from governing import governed_project, last_ending
from mcp import Client

from surveyor.interfaces.commands.assessing import assess
from surveyor.interfaces.remote.tools import tools_for


def as_an_agent(project, work):
    async def connect():
        async with Client(tools_for(project.workspace)) as client:

            async def call(tool, **arguments):
                answer = await client.call_tool(tool if tool == "proceed" else f"assess_{tool}", arguments)
                return json.loads(answer.content[0].text) if answer.is_error else answer.structured_content

            call.tools = (await client.list_tools()).tools
            await work(call)

    anyio.run(connect)


def test_an_agent_has_each_command_and_meets_the_same_gate(tmp_path):
    async def work(call):
        async def do(tool, **arguments):
            outcome = await call(tool, **arguments)
            assert outcome["status"] == 0, outcome
            return outcome["result"]

        reads = {one.name[7:]: one.annotations.read_only_hint for one in call.tools if one.name.startswith("assess_")}
        assert (set(reads), {name for name in reads if reads[name]}) == (
            set(assess.commands),
            {"list", "status", "report"},
        )
        assert len((await do("start", name="Écrans à voir", lens="ui"))["lens"]["rungs"]) == 5
        await do("predict", churn=0)
        await do("survey", units=[{"id": "--le panier"}, {"id": "b"}])
        await do("appraise", findings=[grade("--le panier")])
        await do("deliberate", voices=ALL_VOICES)
        await do("revise", deltas=[add("--le panier")])
        await do("judge")
        refusal = await call("decide", choice="stop", reason=REASON)
        assert (refusal["status"], refusal["result"]["error"]["details"]) == (3, {"ungraded": ["b"]})
        assert len((await do("apply", dry_run=True))["plan"][0]["findings"]) == 2
        assert (await call("status"))["assessment"] == (await call("list"))["assessments"][0]
        assert {one["by"] for one in (await call("report"))["findings"]} == {"agent (mcp)"}

    as_an_agent(governed_project(tmp_path, {"may": "safe-write"}), work)


def test_an_agent_is_held_to_the_policy_and_to_the_project(tmp_path):
    async def under_a_role_that_only_reads(call):
        assert (await call("start", name="x", lens="ui"))["error"]["code"] == "not_permitted"
        assert (await call("list"))["assessments"] == []

    async def with_no_policy(call):
        assert (await call("start", name="x", rubric="../rubric.md"))["error"]["code"] == "outside_workspace"
        assert (await call("survey", units=[{"id": "a", "paths": ["../a"]}]))["error"]["code"] == "request_invalid"
        held = await call("abort", reason="No")
        assert (held["state"], desk.standing["state"]) == ("held", "open")
        desk.do("start", "later", "--lens", "ui")
        desk.ask("approve", held["request"], "--yes")
        assert (await call("proceed", request=held["request"]))["result"]["assessment"]["name"] == "shop"

    as_an_agent(project := governed_project(tmp_path / "a", {}), under_a_role_that_only_reads)
    assert last_ending(project)["code"] == "not_permitted"
    (tmp_path / "b").mkdir()
    as_an_agent(desk := Desk(tmp_path / "b").up_to("survey"), with_no_policy)
