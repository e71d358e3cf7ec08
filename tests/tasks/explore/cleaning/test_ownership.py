import pytest
from apps.attic import attic_map

from surveyor.tasks.explore.cleaning.ownership import Ownership

MINE, OTHER = "svqabcdedab", "svqzzzzzwac"


def ownership(kind="thing", options=()):
    entity = attic_map().entity(kind)
    entity.create.fields[1].options = list(options)
    return Ownership(entity, ["ada"])


@pytest.mark.parametrize(
    ("texts", "verdict"),
    [
        ([MINE], "own"),
        ([MINE.upper() + "XXXXXX…"], "own"),
        (["#12", f"/{MINE}/", "Open", "ada", "2 minutes ago", "2031-04-05", "Edit"], "own"),
        ([f"{MINE} and a few more words of text", f"{OTHER}@example.com"], "own"),
        ([f"Delete {MINE}"], "foreign"),
        ([f"{MINE}: why is this here?"], "foreign"),
        ([f"{MINE}@ourfirm.org"], "foreign"),
        ([f"{MINE}s"], "foreign"),
        (["Buy milk"], "foreign"),
        (["Buy milk", MINE], "doubtful"),
        ([MINE, "Buy milk"], "doubtful"),
        (["1984", MINE], "doubtful"),
        (["買い物", MINE], "doubtful"),
    ],
)
def test_a_row_is_a_sample_only_if_no_person_could_have_written_in_it(texts, verdict):
    assert ownership().by_row(texts) == verdict


def test_a_choice_may_follow_a_samples_name_and_not_stand_for_it():
    judge = ownership(options=["Roof garden"])
    assert (judge.by_row([MINE, "Roof garden"]), judge.by_row(["Roof garden", MINE])) == ("own", "doubtful")


def test_a_configured_actor_is_never_a_sample():
    assert (ownership("keeper").by_row(["ada", MINE]), ownership().by_row(["ada", MINE])) == ("foreign", "own")


@pytest.mark.parametrize(
    ("name", "note", "verdict"),
    [
        (MINE, "", "own"),
        (f"  {MINE} ", OTHER, "own"),
        ("", OTHER, "own"),
        (MINE, "Keep this", "doubtful"),
        ("Keep this", MINE, "foreign"),
        ("", "", "foreign"),
    ],
)
def test_a_form_tells_by_the_records_own_fields(name, note, verdict):
    assert ownership().by_fields({"name": name, "note": note}) == verdict
