"""Where a command ends, in files as people write them."""

import pytest

from surveyor.tasks.review import review


@pytest.mark.parametrize(
    "text",
    [
        '- R-1: `git log -1 git` prints "git".\n- R-2: `git` fails.\n',
        '- **R-1**: `git log -1 git`\n  prints *"git"*.\n',
        '| ID | Requirement |\n|---|---|\n| R-1 | ``git log -1 git`` prints "git". |\n',
        '- R-1: `git log -1 git` prints "git".\n\n<!-- ' + "filler " * 300_000 + "-->\n",
    ],
    ids=["list", "markup", "table", "large"],
)
def test_the_command_is_the_authors_code_span(tmp_path, text):
    (file := tmp_path / "requirements.md").write_text(text)
    first = review([file], tmp_path).requirements[0]
    assert first.text == 'git log -1 git prints "git".'
    assert ([claim.slots for claim in first.claims], first.leftover) == (
        [{"command": "git log -1 git"}, {"text": "git"}],
        [],
    )
