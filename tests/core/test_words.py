import pytest

from surveyor.core.words import stem


@pytest.mark.parametrize(
    "forms", ["shelf shelves shelve shelved", "half halves halve", "alias aliases", "status statuses"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1


def test_other_words_that_begin_alike_do_not():
    words = ["shelf", "shell", "half", "hall", "status", "state"]
    assert len({stem(word) for word in words}) == len(words)
