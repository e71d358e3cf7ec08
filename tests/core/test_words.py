import pytest

from surveyor.core.words import stem


@pytest.mark.parametrize(
    "forms", ["shelf shelves shelve shelved", "half halves halve", "alias aliases", "status statuses"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1
