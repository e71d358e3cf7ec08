"""The signals and the advice, as docs/assessing.md has them."""

from datetime import UTC, datetime
from itertools import combinations

import pytest
from assessing import ALL_VOICES, REASON, add, delta, grade

from surveyor.core.assessments.assessment import Assessment
from surveyor.core.assessments.events import Entry
from surveyor.core.assessments.signals import Signals, advise
from surveyor.tasks.assess.book import start_of
from surveyor.tasks.assess.rubrics import choose_lens

START = start_of(choose_lens("ui", None)).model_dump()


def passes(*batches, findings=10, voices=ALL_VOICES):
    """The signals of each pass. The first seeds one unit with so many findings."""
    events = [START]
    for number, deltas in enumerate(batches):
        events += [{"kind": "predict", "churn": 0.5}]
        events += [{"kind": "survey", "units": [{"id": "a", "title": "A"}]}] * (not number)
        events += [{"kind": "appraise", "findings": [grade("a")] * findings}] * (not number)
        events += [{"kind": "deliberate", "voices": voices}, {"kind": "revise", "deltas": deltas}, {"kind": "judge"}]
        events += [{"kind": "decide", "choice": "continue", "reason": REASON}]
    line = {"version": 1, "number": 0, "at": datetime.now(UTC), "by": "me", "hash": ""}
    return [one.signals for one in Assessment("it", [Entry(**line, event=event) for event in events]).passes[:-1]]


def score(value, finding="F1"):
    return delta("change", finding=finding, score=value)


def retract(finding):
    return delta("delete", finding=finding)


def test_signals_that_need_an_earlier_pass_are_null_in_the_first():
    (first,) = passes([add("a"), score(1)])
    assert first == Signals(coverage=1, confidence_floor=0, voices=4, stall=0)
    assert (first.novelty, first.churn, first.thrash, first.surprise) == (None,) * 4


def test_novelty_and_churn_count_this_pass_s_deltas_over_the_live_findings():
    batch = [add("a", dimension="forms"), score(1), retract("F2"), retract("F3")]
    _, second = passes([score(2, "F9")], batch, findings=9)
    assert (second.novelty, second.churn, second.thrash, second.surprise) == (1 / 8, 4 / 8, 0, 0)
    assert passes([], [score(1)])[1].surprise == pytest.approx(0.4)


def retitled(title):
    return delta("unit-edit", unit="a", title=title)


@pytest.mark.parametrize(
    ("batches", "thrash"),
    [
        ([[score(1)], [score(3), score(1, "F2")]], 0.5),
        ([[score(1)], [score(2)], [score(1)]], 1),
        ([[score(1)], [score(2)]], 0),
        ([[retitled("B")], [retitled("A")]], 1),
        ([[retract("F1")], [add("a")]], 1),
        ([[retract("F1")], [add("a", dimension="forms")]], 0),
        ([[], [add("a"), retract("F11")]], 0.5),
        ([[add("a")], [], [retract("F11")]], 1),
        ([[add("a")], [], [], [retract("F11")]], 0),
        ([[], [retract("F1")]], 0),
    ],
)
def test_what_counts_as_a_reversal(batches, thrash):
    assert passes(*batches)[-1].thrash == thrash


def test_a_stall_counts_passes_in_a_row_with_churn_below_two_hundredths():
    signals = passes([], [], [], [score(1)], [], findings=50)
    assert [(one.churn, one.stall) for one in signals] == [(None, 0), (0, 1), (0, 2), (0.02, 0), (0, 1)]


def test_the_confidence_floor_is_the_share_of_open_musts_below_one_half():
    musts = [add("a", severity="must", confidence=confidence) for confidence in (0.49, 0.5, 0.1)]
    batch = [*musts, add("a", confidence=0.1), delta("change", finding="F13", status="resolved")]
    assert passes(batch)[0].confidence_floor == 0.5


def test_a_voice_counts_once_and_a_delta_is_no_argument():
    assert passes([add("a"), retract("F1")], voices=[ALL_VOICES[1]] * 3)[0].voices == 1


def advice(now=None, before=None, least=2, most=6):
    """On a third pass that meets no rule but the last."""
    moving = {"coverage": 1, "novelty": 0.2, "churn": 0.3, "thrash": 0, "confidence_floor": 0, "voices": 3}
    given = advise([Signals(**moving | (one or {})) for one in (None, before, now)], least, most)
    return given.verdict, given.basis


CALM = {"novelty": 0, "churn": 0}
RULES = [
    ({"now": {"coverage": 0.999}}, ("blocked", "coverage")),
    ({"least": 4}, ("continue", "minimum")),
    ({"now": {"thrash": 0.3}}, ("escalate", "thrash")),
    ({"now": {"voices": 2}}, ("continue", "unsettled")),
    ({"now": CALM, "before": CALM}, ("stop", "converged")),
    ({"now": {"stall": 2}}, ("stop", "perseveration")),
    ({"most": 3}, ("stop", "budget")),
    ({}, ("continue", "moving")),
]
WITHIN_THE_FOURTH = {(3, 5): ("escalate", "unsettled"), (3, 6): ("stop", "budget")}


@pytest.mark.parametrize(("first", "second"), list(combinations(range(len(RULES)), 2)))
def test_of_any_two_rules_that_match_the_earlier_gives_the_advice(first, second):
    (one, wins), (other, loses) = RULES[first], RULES[second]
    both = one | other | {"now": one.get("now", {}) | other.get("now", {})}
    assert (advice(**one), advice(**other)) == (wins, loses)
    assert advice(**both) == WITHIN_THE_FOURTH.get((first, second), wins)


@pytest.mark.parametrize(
    ("short", "met", "basis"),
    [
        ({"least": 3}, {"least": 4}, "minimum"),
        ({"now": {"thrash": 0.25}}, {"now": {"thrash": 0.251}}, "thrash"),
        ({"now": {"voices": 3}}, {"now": {"voices": 2}}, "unsettled"),
        ({"now": {"confidence_floor": 0}}, {"now": {"confidence_floor": 0.001}}, "unsettled"),
        *(
            (
                {"now": CALM, "before": CALM, when: CALM | short},
                {"now": CALM, "before": CALM, when: CALM | met},
                "converged",
            )
            for when in ("now", "before")
            for short, met in [({"novelty": 0.05}, {"novelty": 0.049}), ({"churn": 0.1}, {"churn": 0.099})]
        ),
        ({"now": CALM, "before": CALM | {"voices": 2}}, {"now": CALM, "before": CALM}, "converged"),
        ({"now": CALM, "before": CALM | {"confidence_floor": 0.5}}, {"now": CALM, "before": CALM}, "converged"),
        ({"now": {"stall": 1}}, {"now": {"stall": 2}}, "perseveration"),
        ({"most": 4}, {"most": 3}, "budget"),
    ],
)
def test_each_rule_on_both_sides_of_its_threshold(short, met, basis):
    assert (advice(**short)[1], advice(**met)[1]) == ("moving", basis)


def test_an_unsettled_pass_escalates_at_a_stall_of_two_unless_it_is_the_last():
    assert advice({"voices": 0, "stall": 1}) == ("continue", "unsettled")
    assert advice({"voices": 0, "stall": 2}) == ("escalate", "unsettled")
    assert advice({"voices": 0, "stall": 2}, most=3) == ("stop", "budget")


def test_the_first_pass_is_never_one_of_the_two_calm_ones():
    signals = passes([], [], [])
    assert [advise(signals[:number], 1, 6).basis for number in (1, 2, 3)] == ["moving", "moving", "converged"]
