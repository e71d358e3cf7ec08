import pytest

from surveyor.core.errors import InputError
from surveyor.core.rulings import RULINGS_FILE, load_rulings


def answered(project, answer):
    (path := project / RULINGS_FILE).parent.mkdir()
    entry = f"{{requirement: R, case: semantic_change, question: Why, answer: {answer}, meaning: So}}"
    path.write_text(f"rulings:\n  Q-1: {entry}\n")
    return load_rulings(project).rulings["Q-1"].answer


@pytest.mark.parametrize(("typed", "meant"), [("Defect", "defect"), ("' intent '", "intent"), ("2", "2")])
def test_a_typed_answer_is_understood(tmp_path, typed, meant):
    assert answered(tmp_path, typed) == meant


def test_an_unknown_answer_is_refused_and_so_silences_no_question(tmp_path):
    with pytest.raises(InputError, match=r"rulings\.Q-1\.answer: “bug” is not defect, intent"):
        answered(tmp_path, "bug")
