import pytest

from surveyor.core.appmap import AppMap
from surveyor.core.knowledge import Knowledge
from surveyor.tasks.engine.planning.vocabulary import NoPath, Vocabulary
from surveyor.tasks.ingest import Sources, ingest

MODELS = """
class Hyperlink(models.Model):
    old_path = models.CharField("comes from")
    note = models.CharField("goes to")
    class Meta:
        verbose_name = "shortcut"
"""


@pytest.fixture
def app():
    target = {"by": "css", "value": "input"}
    fields = [{"key": n, "label": n, "kind": "text", "target": target} for n in ("Comes from", "Goes to", "Note")]
    entity = {
        "name": "shortcut",
        "makers": [],
        "create": {"name": "create", "reach": [], "fields": fields, "submit": []},
        "listing": {"reach": [], "rows": "", "title": "", "fields": []},
    }
    return AppMap.model_validate({"may_write": True, "entities": [entity]})


def test_the_codes_names_find_what_the_page_labels_otherwise_and_displace_nothing(app, tmp_path):
    (tmp_path / "models.py").write_text(MODELS)
    words = Vocabulary(app, ingest(Sources(tmp_path)), {})
    entity = words.thing("a hyperlink").entity
    assert [words.field(entity, name).label for name in ("the old path", "the note")] == ["Comes from", "Note"]
    with pytest.raises(NoPath):
        Vocabulary(app, Knowledge(), {}).thing("a hyperlink")


@pytest.mark.parametrize("label", ["Username", "User", "Login"])
def test_a_label_counts_before_another_fields_name_in_the_markup(app, label):
    real_name, login, _ = (entity := app.entities[0]).fields
    real_name.label, real_name.aliases, login.label = "Real name", ["username"], label
    assert Vocabulary(app, Knowledge(), {}).field(entity, "the username") is login


def test_a_sentence_without_a_record_is_told_so(app):
    with pytest.raises(NoPath, match=r"doesn't name a kind of record .*\(shortcut\)"):
        Vocabulary(app, Knowledge(), {}).thing("")
