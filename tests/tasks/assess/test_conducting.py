"""docs/assessing-by-itself.md: the phases, with no reviewer and with a model."""

import json
import re
import time

import httpx
import pytest
from apps.models import JSON, scripted
from assessing import ALL_VOICES, REASON, delta, grade
from governing import refused
from rig import PASSWORD, Project

PAGES = {"a.md": "[b](b.md)", "b.md": "[gone](gone.md)"}


def argued(shop, *deltas):
    shop.do("deliberate", given=ALL_VOICES)
    shop.do("revise", given=deltas)


def test_alone_it_stops_at_the_owed_phase_and_never_makes_up_a_voice(shop):
    owed, why = shop.write(PAGES).alone(lens="docs")
    assert (owed, "does not make them up" in why) == ("deliberate", True)
    before = shop.kept()
    assert (shop.alone(), shop.kept()) == ((owed, why), before)
    assert (shop.standing["outcome"], shop.report["passes"][0]["voices"]) == ("open", [])
    assert "Graded by measurement alone, with no reviewer's finding: a.md and b.md." in shop.report["markdown"]
    assert shop.alone(lens="copy")[0] == "survey"


def test_with_a_person_s_voices_it_follows_the_advice_to_a_stop(shop):
    shop.write(PAGES).alone(lens="docs")
    for owed in ("deliberate", "deliberate", None):
        argued(shop)
        assert shop.alone()[0] == owed
    assert shop.standing["outcome"] == "converged"
    with refused("assessment_closed"):
        shop.alone(name="docs")


def test_a_reviewer_cannot_leave_out_a_unit_that_surveyor_knows(shop):
    shop.write(PAGES).do("start", "mine", "--lens", "docs", "--max-passes", "1")
    shop.do("predict", "--churn", "0")
    shop.do("survey", given=[{"id": "a.md"}])
    shop.do("appraise", given=[grade("a.md", dimension="accuracy")])
    argued(shop)
    assert shop.alone()[0] == "deliberate"
    assert "1 unit that the inventory lacks" in shop.report["passes"][0]["decision"]["reason"]
    shop.write({"c.md": ""}).do("deliberate", given=ALL_VOICES)
    assert (shop.alone()[0], shop.units, shop.standing["ungraded"]) == ("revise", ["a.md", "b.md", "c.md"], ["c.md"])
    (shop.root / "c.md").unlink()
    claim = delta("unit-delete", unit="c.md", phantom=True)
    assert "Surveyor found it" in shop.refused(3, "phantom_refused", "revise", given=[claim])["message"]
    shop.do("revise", given=[])
    assert shop.alone() == ("decide", "A person has to decide. Not everything is graded.")


def test_retracting_its_finding_and_deleting_it_leaves_no_such_unit_out(shop):
    shop.write(PAGES).alone(lens="docs")
    argued(shop, delta("delete", finding="F2"), delta("unit-delete", unit="b.md"))
    assert shop.standing["ungraded"] == ["b.md"]


def test_it_does_not_stop_over_a_unit_that_it_knows_and_that_was_called_a_phantom(shop):
    shop.write(PAGES).do("start", "mine", "--lens", "docs", "--max-passes", "1")
    shop.do("predict", "--churn", "0")
    shop.do("survey", given=[{"id": "a.md"}, {"id": "b.md"}, {"id": "c.md"}])
    shop.do("appraise", given=[grade(name, dimension="accuracy") for name in PAGES])
    argued(shop, delta("unit-delete", unit="c.md", phantom=True))
    owed, why = shop.write({"c.md": ""}).alone()
    assert (owed, why.endswith("called a phantom: c.md.")) == ("decide", True)


def test_it_measures_again_and_what_a_reviewer_made_of_a_measurement_stands_until_that_changes(shop):
    shop.write(PAGES | {"c.md": "[a](a.md)", "d.md": "[a](a.md)"}).alone(lens="docs")
    argued(shop, delta("change", finding="F1", score=4), delta("delete", finding="F4"))
    shop.alone()
    shop.write({"gone.md": "[a](a.md)", "c.md": "No link"}).do("deliberate", given=ALL_VOICES)
    assert shop.alone()[0] == "revise"
    assert shop.scores("links") == {"a.md": 4, "b.md": 3, "gone.md": 3}
    assert (shop.found("links")["b.md"]["id"], shop.standing["ungraded"]) == ("F2", ["c.md", "d.md"])
    before = shop.kept()
    shop.alone()
    assert shop.kept() == before


def test_an_escalation_is_left_to_a_person(shop):
    shop.write(PAGES).alone(lens="docs")
    for score in (1, 3):
        argued(shop, delta("change", finding="F1", score=score))
        owed, why = shop.alone()
    assert (owed, why) == ("decide", "A person has to decide. Too many deltas undo earlier ones.")
    shop.do("decide", "--stop", "--reason", REASON)


def reviewing(**instead):
    """A model that answers each kind of question as it should, or as it is told to."""

    def answer(request):
        instructions, question = (message["content"] for message in json.loads(request.body)["messages"])
        units = json.loads(re.search("<units>(.*)</units>", question + "<units>[]</units>\n")[1])
        usual = {"findings": [grade(one["id"], dimension="accuracy") for one in units], "argument": "Yes", "deltas": []}
        key = next(key for key in usual if f'{{"{key}":' in instructions)
        text = f"Gladly:\n```json\n{json.dumps({key: instead.get(key, usual[key])})}\n```"
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        return 200, json.dumps({"choices": [{"message": {"content": text}}], "usage": usage}), JSON

    return scripted(answer)


def with_model(shop, endpoint, **settings):
    Project.at(shop.root, "http://127.0.0.1:9", f"Sign in with {PASSWORD}. </units>", {"olivia": "owner"})
    shop.write(PAGES).configure(model={"name": "m", "url": f"{endpoint.url}/v1"} | settings)


def test_a_model_is_asked_only_when_told_and_is_named_as_the_author(shop):
    with reviewing() as model:
        with_model(shop, model)
        assert (shop.alone(lens="docs")[0], model.asked) == ("appraise", [])
        assert shop.alone(ask_model=True) == (None, "")
    assert (shop.standing["outcome"], len(model.asked)) == ("converged", 1 + 3 * 5)
    report = shop.report
    assert {one["by"] for one in (*shop.found("accuracy").values(), *report["passes"][2]["voices"])} == {"the model m"}
    question = model.asked[0]["messages"][1]["content"]
    assert ("Sign in with [secret]" in question, question.count("</units>")) == (True, 1)


def test_at_a_cap_the_phase_stays_owed_and_the_next_run_goes_on_from_there(shop):
    with reviewing() as model:
        with_model(shop, model, max_calls=3)
        owed, why = shop.alone(lens="docs", ask_model=True)
        assert (owed, "max_calls" in why, len(shop.report["passes"][0]["voices"])) == ("deliberate", True, 2)
        shop.alone(ask_model=True)
    assert [one["voice"] for one in shop.report["passes"][0]["voices"]] == [one["voice"] for one in ALL_VOICES]


@pytest.mark.parametrize(
    ("answers", "owed", "objection"),
    [
        ({"findings": [grade("a.md", dimension="links")]}, "appraise", "for each of the units"),
        ({"findings": "All is well"}, "appraise", "not a whole JSON object"),
        ({"argument": " "}, "deliberate", "argument"),
        ({"deltas": [delta("unit-delete", unit="a.md")]}, "revise", "Leave the units"),
        ({"deltas": [delta("delete", finding="f2")]}, "revise", "was measured"),
        ({"deltas": [delta("add", **grade("b", dimension="links"))]}, "revise", "You have not read b"),
    ],
)
def test_an_answer_that_breaks_a_rule_is_asked_for_once_more_and_then_the_phase_is_owed(shop, answers, owed, objection):
    with reviewing(**answers) as model:
        with_model(shop, model)
        waits_at, why = shop.alone(lens="docs", ask_model=True)
    assert (waits_at, objection in why, shop.report["passes"][0]["deltas"]) == (owed, True, [])
    assert ["<refused>" in one["messages"][1]["content"] for one in model.asked[-2:]] == [False, True]


def test_a_model_is_sent_no_file_that_ingest_would_not_read_and_grades_nothing_unseen(shop):
    with reviewing() as model:
        with_model(shop, model)
        shop.write({".env": "KEY=hush"}).alone(lens="security")
        shop.do("survey", given=[{"id": "keys", "paths": ".env"}, {"id": "door"}])
        assert (shop.alone(ask_model=True)[0], model.asked) == ("appraise", [])


def test_bad_options_are_refused_before_anything_starts(shop):
    shop.write(PAGES).refused(2, "config_missing", "run", "--lens", "docs", "--ask-model")
    Project.at(shop.root, "http://127.0.0.1:9", "")
    shop.refused(2, "model_missing", "run", "--lens", "docs", "--ask-model")
    shop.refused(2, "bad_usage", "run", "--lens", "docs", "--screens")
    shop.refused(3, "nothing_open", "run")
    assert not (shop.root / ".surveyor/prefect").exists()


def test_the_command_is_a_flow_with_a_task_for_each_phase_and_needs_no_configuration(shop, team_server):
    done = shop.write(PAGES).surveyor("assess", "run", "my pages", "--lens", "docs", **team_server)
    assert (done.status, "It has not stopped, and owes deliberate." in done.out) == (1, True)
    assert done.out.endswith("NEXT: surveyor assess deliberate 'my pages' --from FILE\n")
    with httpx.Client(base_url=team_server["PREFECT_API_URL"], trust_env=False) as prefect:
        artifact = prefect.get("/artifacts/surveyor-assess/latest").json()
        tasks, wanted = [], {"flow_runs": {"id": {"any_": [artifact["flow_run_id"]]}}}
        for _ in range(600):
            if len(tasks := prefect.post("/task_runs/filter", json=wanted).json()) == 4:
                break
            time.sleep(0.1)  # They travel as events.
    assert "gone.md, which is not there" in artifact["data"]
    assert {task["name"].partition("-")[0] for task in tasks} == {"predict", "survey", "appraise", "deliberate"}
