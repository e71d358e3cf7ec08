"""Which sabotages the proof of written steps tries, and what it accepts. The outcomes are given, and not played."""

import pytest

from surveyor.core.results import Observation, Outcome
from surveyor.core.scenarios import Call, Sabotage, Scenario, Step
from surveyor.sensors.support.journeys import LED_ON
from surveyor.tasks.engine.steps import WrittenProof


def act(method, open_to=(), role="when", do="act", **args):
    return Step(role=role, text="", calls=[Call(do=do, args={"method": method} | args)], open_to=list(open_to))


def go(role="when"):
    return act("go", role=role)


def fill(value="{title}", role="when"):
    return act("fill", ["substitute", "skip"], role, value=value)


def press(role="when"):
    return act("click", ["swallow", "skip"], role)


def attempt():
    return act("click", ["swallow", "skip", "permit"], "attempt", "try")


def check(sense="presence", open_to=("conceal",), **args):
    call = Call(do="check", args={"method": "sees"} | (args or {"text": "{title}"}))
    return Step(role="then", text="", calls=[call], sense=sense, open_to=list(open_to))


def planned(role="when"):
    return Step(role=role, text="", calls=[Call(do="create")], open_to=["swallow"])


def planned_check(step):
    return Step(role="then", text="", calls=[Call(do="is_listed")], broken_by=Sabotage(kind="swallow", step=step))


def proof_of(*parts):
    steps = [step.model_copy(deep=True) for part in parts for step in part]
    for start in (sum(map(len, parts[:number])) for number in range(len(parts))):
        steps[start].calls.insert(0, Call(do="begin"))
    for index, step in enumerate(steps):
        step.text = str(index)
    return WrittenProof(Scenario(requirement="R", text="", steps=steps)), steps


def outcome(steps, wrote=(), led_on=(), red=(), status="red"):
    seen = [
        Observation(
            role=step.role,
            text=step.text,
            status=status if index in red else "passed",
            wrote=index in wrote,
            seen=[LED_ON] * (index in led_on),
        )
        for index, step in enumerate(steps)
    ]
    return Outcome(test="t", status=status if red else "passed", steps=seen)


def prove(*parts, reds, **trial):
    """`reds` has the checks that go red under each sabotage. Gives the conclusion, and what was tried."""
    proof, steps = proof_of(*parts)
    jobs, tried = proof.next_jobs([]), []
    assert [job.sabotage for job in jobs] == ["", ""]
    outcomes = [outcome(steps, **trial)] * 2
    while jobs := proof.next_jobs(outcomes):
        tried += (names := [f"{job.sabotage} {job.step}" for job in jobs])
        outcomes = [
            outcome(steps[: job.until + 1], red=reds.get(name, ())) for job, name in zip(jobs, names, strict=True)
        ]
        assert len(tried) == len(set(tried))
    return proof.conclusion, tried


def state(*parts, reds, **trial):
    return prove(*parts, reds=reds, **trial)[0].state


def test_a_write_that_is_read_back_is_proved_by_swallowing_it():
    conclusion, tried = prove([fill(), press(), check(), check()], wrote=[1], reds={"swallow 1": [2, 3]})
    (proof,) = conclusion.proofs
    assert (conclusion.state, tried) == ("proved", ["swallow 1"])
    assert (proof.sabotage, proof.step, proof.checks, proof.write) == ("swallow", "1", ["2", "3"], 1)


def test_every_check_must_go_red_under_some_sabotage():
    steps = [fill(), press(), check(), check()]
    assert state(steps, wrote=[1], reds={"swallow 1": [2]}) == "unproved"
    conclusion, _ = prove(steps, wrote=[1], reds={"swallow 1": [2], "conceal 2": [2, 3]})
    assert [(one.sabotage, one.checks, one.write) for one in conclusion.proofs] == [
        ("swallow", ["2"], 1),
        ("conceal", ["3"], None),
    ]


@pytest.mark.parametrize(
    ("sense", "sabotage", "expected"),
    [
        ("presence", "swallow 1", "proved"),
        ("presence", "conceal 2", "unproved"),
        ("presence", "skip 1", "unproved"),
        ("presence", "substitute 0", "unproved"),
        ("message", "swallow 1", "unproved"),
        ("view", "swallow 1", "unproved"),
        ("view", "skip 1", "proved"),
        *((sense, "substitute 0", "proved") for sense in ("absence", "error", "count", "state")),
    ],
)
def test_a_write_must_be_noticed_by_a_check_that_can_speak_of_it(sense, sabotage, expected):
    assert state([fill(), press(), check(sense)], wrote=[1], reds={"conceal 2": [2], sabotage: [2]}) == expected


@pytest.mark.parametrize(
    ("entry", "rest", "expected"),
    [
        (fill(), [check(text="Welcome")], "unproved"),
        (fill(), [check("state", text="Welcome")], "unproved"),
        (fill(), [check(text="{other}")], "unproved"),
        (fill(), [check("count", text="Welcome")], "proved"),
        (fill(), [go(), check(text="Welcome")], "proved"),
        (fill(), [check(text="Memo {title}")], "proved"),
        (fill("Plain"), [check(text="Plain")], "proved"),
        (fill("Plain"), [check(value="Plain")], "proved"),
        (act("upload", file="a.txt"), [check(name="a.txt")], "proved"),
    ],
)
def test_after_a_write_that_leads_on_the_next_page_counts_only_for_what_was_entered(entry, rest, expected):
    steps = [entry, press(), *rest]
    assert state(steps, wrote=[1], led_on=[1], reds={"swallow 1": [len(steps) - 1]}) == expected


def test_a_write_that_leads_nowhere_is_noticed_by_whatever_lasts():
    assert state([fill(), press(), check(text="Welcome")], wrote=[1], reds={"swallow 1": [2]}) == "proved"


def test_going_to_a_page_counts_only_between_the_write_and_the_check():
    steps = [go(), press(), check(text="Welcome"), go(), check("view")]
    assert state(steps, wrote=[1], led_on=[1], reds={"swallow 1": [2, 4]}) == "unproved"


def test_a_write_may_be_read_back_further_on_but_not_after_the_next():
    steps, reds = [press(), check("message"), go(), check()], {"swallow 0": [3], "conceal 1": [1]}
    assert state(steps, wrote=[0], reds=reds) == "proved"
    steps[2] = press()
    assert state(steps, wrote=[0, 2], reds=reds | {"swallow 2": [3]}) == "unproved"


def test_one_scenario_does_not_pay_for_another():
    reds = {"swallow 0": [1, 3], "conceal 3": [3]}
    assert state([press(), check("message")], [go(), check()], wrote=[0], reds=reds) == "unproved"
    assert state([press(), check()], [go(), check()], wrote=[0], reds={"swallow 0": [1, 3]}) == "unproved"
    assert state([press(), check()], [go(), check()], wrote=[0], reds=reds) == "proved"


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        (check(), "proved"),
        (check("message", text="Hello"), "proved"),
        (check(text="Saved"), "proved"),
        (check("message", text="Saved"), "unproved"),
    ],
)
def test_an_action_that_writes_nothing_is_left_out_and_a_word_of_success_does_not_notice(seen, expected):
    assert state([press(), seen], reds={"skip 0": [1]}) == expected
    assert state([press(), seen], reds={"conceal 1": [1]}) == "unproved"


def test_a_page_that_is_only_looked_at_needs_only_its_checks_concealed():
    control = Step(role="control", text="", calls=[Call(do="check")])
    assert state([check()], reds={"conceal 0": [0]}) == "proved"
    assert state([go(), check(), control], reds={"conceal 1": [1]}) == "proved"
    assert state([go(), check(open_to=())], reds={}) == "unproved"


@pytest.mark.parametrize(
    ("between", "seen", "is_owed"),
    [
        ([], check(text="Welcome"), True),
        ([go()], check(), True),
        ([go()], check(text="Welcome"), False),
        ([go()], check("absence"), False),
        ([go()], check("refusal"), False),
    ],
)
def test_a_write_that_sets_the_scene_must_be_noticed_where_the_checks_are_about_it(between, seen, is_owed):
    last = len(steps := [press("given"), *between, seen]) - 1
    assert state(steps, wrote=[0], reds={f"conceal {last}": [last]}) == ("unproved" if is_owed else "proved")
    assert state(steps, wrote=[0], reds={"swallow 0": [last]}) == "proved"


@pytest.mark.parametrize(
    ("steps", "wrote", "tried"),
    [
        ([fill(), press(), press(), check("state")], [], "skip 2, skip 1, skip 0, substitute 0"),
        ([*[press()] * 4, check()], [], "skip 3, skip 2, skip 1"),
        ([press(), press(), press(), check("state")], [1], "swallow 1"),
        ([fill(), press(), fill("b"), press(), check("error")], [1, 3], "swallow 3, substitute 2"),
        ([fill(), press(), check("error")], [1], "swallow 1, substitute 0"),
        ([*[press("given")] * 5, check()], [0, 1, 2, 3, 4], "swallow 4, swallow 3, swallow 2"),
        ([fill(), fill("b"), press(), check("error")], [0, 2], "swallow 2, substitute 1"),
        ([attempt(), attempt(), check("refusal")], [], "permit 1, skip 1, skip 0"),
        (
            [fill("a"), fill(" "), fill("b"), press(), check("error")],
            [3],
            "swallow 3, substitute 1, substitute 2, substitute 0",
        ),
        ([fill("{a:9}"), fill("b"), press(), check("error")], [2], "swallow 2, substitute 0, substitute 1"),
        (
            [fill("a", "given"), fill("a"), fill("b"), press(), check("error")],
            [3],
            "swallow 3, substitute 1, substitute 2",
        ),
    ],
)
def test_the_most_telling_sabotages_of_an_action_are_tried_first_and_only_a_few(steps, wrote, tried):
    conclusion, found = prove(steps, wrote=wrote, reds={(own := f"conceal {len(steps) - 1}"): [len(steps) - 1]})
    assert (conclusion.state, ", ".join(one for one in found if one != own)) == ("unproved", tried)


@pytest.mark.parametrize(
    ("second", "tried"),
    [
        (check("presence"), "skip 1, conceal 2, skip 0"),
        (check("count"), "skip 1, conceal 2, skip 0, substitute 0"),
        (check("absence", ["permit"]), "skip 1, skip 0, substitute 0, permit 3"),
        (check("absence", ["permit", "conceal"]), "skip 1, conceal 2, permit 3, skip 0, substitute 0"),
    ],
)
def test_a_check_is_tried_under_its_own_sabotages_and_under_those_of_its_causes(second, tried):
    assert ", ".join(prove([fill(), press(), check(), second], reds={"skip 1": [2]})[1]) == tried


def test_planned_checks_keep_their_own_sabotage_and_do_not_excuse_a_browser_step():
    conclusion, tried = prove([planned(), planned_check(0)], reds={"swallow 0": [1]})
    assert (conclusion.state, tried, conclusion.proofs[0].write) == ("proved", ["swallow 0"], None)
    assert state([planned("given"), planned(), planned_check(0)], reds={"swallow 0": [2]}) == "proved"
    steps = [press("given"), planned("given"), planned(), planned_check(1)]
    assert state(steps, reds={"swallow 1": [3]}) == "proved"
    assert state([planned(), planned_check(0)], reds={"conceal 1": [1]}) == "unproved"
    assert state([planned(), check()], reds={"conceal 1": [1]}) == "unproved"
    assert state([planned(), check()], reds={"swallow 0": [1]}) == "proved"
    for step in (press(), attempt()):
        assert state([planned("given"), step, planned_check(0)], wrote=[1], reds={"swallow 0": [2]}) == "unproved"
    assert state([planned("given"), fill(), planned_check(0)], reds={"swallow 0": [2], "substitute 1": [2]}) == "proved"


@pytest.mark.parametrize(
    ("trial", "sabotaged", "expected"),
    [
        ("red", None, "red"),
        ("lost", None, "blocked"),
        ("passed", "in_doubt", "in_doubt"),
        ("passed", "lost", "unproved"),
    ],
)
def test_trouble_in_a_trial_or_under_sabotage_is_no_proof(trial, sabotaged, expected):
    proof, steps = proof_of([planned(), planned_check(0)])
    proof.next_jobs([])
    if proof.next_jobs([outcome(steps, red=[1], status=trial)] * 2):
        assert proof.next_jobs([outcome(steps, red=[1], status=sabotaged)]) == []
    assert proof.conclusion.state == expected


def test_a_test_that_was_cut_short_by_hand_is_not_proved():
    proof, steps = proof_of([press(), check(), check()])
    proof.next_jobs([])
    assert (proof.next_jobs([outcome(steps[:2])] * 2), proof.conclusion.state) == ([], "unproved")


def test_each_action_that_writes_nothing_is_noticed_by_its_own_checks():
    steps, reds = [press(), check()] * 3, {"skip 2": [3], "skip 4": [5], "conceal 1": [1]}
    assert state(steps, reds=reds | {"skip 0": [3]}) == "unproved"
    conclusion, _ = prove(steps, reds=reds | {"skip 0": [1]})
    assert [(one.step, one.checks, one.write) for one in conclusion.proofs] == [
        ("0", ["1"], None),
        ("2", ["3"], None),
        ("4", ["5"], None),
    ]


def test_a_sabotaged_run_goes_no_further_than_the_last_check_that_could_notice():
    proof, steps = proof_of([press(), check(), go(), press(), check()])
    proof.next_jobs([])
    jobs = proof.next_jobs([outcome(steps, wrote=[0, 3])] * 2)
    assert [(job.sabotage, job.step, job.until) for job in jobs] == [("swallow", 0, 1), ("swallow", 3, 4)]
    with pytest.raises(ValueError):
        proof.next_jobs([outcome(steps, red=[1])])


@pytest.mark.parametrize(
    ("steps", "wrote", "reds", "tried"),
    [
        ([press("given"), go(), check(text="Hello")], [], {}, "conceal 2"),
        ([go(), check("refusal", ["permit"]), check(), check()], [], {"permit 1": [1]}, "permit 1, conceal 2"),
        ([press(), press(), press(), check(), check(open_to=())], [1], {"swallow 1": [3]}, "swallow 1, skip 2"),
        ([press(), check()], [0, 1], {"swallow 0": [1]}, "swallow 0"),
    ],
)
def test_no_sabotage_is_tried_that_could_not_speak_for_a_check(steps, wrote, reds, tried):
    assert ", ".join(prove(steps, wrote=wrote, reds=reds)[1]) == tried


def test_a_doubt_in_a_trial_is_told_in_its_own_words():
    proof, steps = proof_of([press(), check()])
    proof.next_jobs([])
    (doubt := outcome(steps[:1], red=[0], status="in_doubt")).message = "no answer came"
    proof.next_jobs([doubt, doubt])
    assert (proof.conclusion.state, proof.conclusion.reason) == ("in_doubt", "At “0”: no answer came")


def test_a_permitted_actor_who_was_stopped_is_the_reason_and_not_the_checks():
    proof, steps = proof_of([attempt(), check("absence", open_to=())])
    jobs = proof.next_jobs([outcome(steps, wrote=[0]) for _ in proof.next_jobs([])])
    stopped = outcome(steps, red=[0], status="blocked")
    stopped.steps[0].seen = ["Stopped: its receipt would vanish."]
    while jobs:
        jobs = proof.next_jobs([stopped if job.sabotage == "permit" else outcome(steps) for job in jobs])
    assert proof.conclusion.reason == "At “0”, a permitted actor was stopped too: its receipt would vanish"


@pytest.mark.parametrize(
    ("sabotage", "blocked", "is_named"), [("permit", 1, True), ("permit", 2, False), ("conceal", 2, False)]
)
def test_only_a_stop_in_the_permitted_step_itself_is_named(sabotage, blocked, is_named):
    proof, steps = proof_of([go(), attempt(), check("absence"), check()])
    jobs = proof.next_jobs([outcome(steps, wrote=[1]) for _ in proof.next_jobs([])])
    stopped, tried = outcome(steps, red=[blocked], status="blocked"), set()
    while jobs:
        tried |= {job.sabotage for job in jobs}
        jobs = proof.next_jobs([stopped if job.sabotage == sabotage else outcome(steps) for job in jobs])
    assert sabotage in tried
    assert ("stopped too" in proof.conclusion.reason) is is_named


def test_an_action_that_no_sabotage_fits_has_a_reason_of_its_own():
    proof, steps = proof_of([go(), check(open_to=())])
    assert proof.next_jobs([outcome(steps) for _ in proof.next_jobs([])]) == []
    assert "“1”" in proof.conclusion.reason
