"""What holds for every record in the workspace, whatever is in it."""

import json
import pkgutil
from importlib import import_module

import pytest
from hypothesis import strategies as st
from properties import for_all, records, texts

from surveyor import core
from surveyor.core.decisions import Decision, Decisions
from surveyor.core.editable import from_yaml, to_yaml
from surveyor.core.errors import RefusedError
from surveyor.core.files import tidy, write_text
from surveyor.core.record import Sealed, Stored
from surveyor.core.results import Run
from surveyor.core.workspace import Workspace

for module in pkgutil.iter_modules(core.__path__):
    import_module(f"surveyor.core.{module.name}")


def kinds_of(kind):
    return [found for one in kind.__subclasses__() for found in (one, *kinds_of(one))]


KINDS = sorted((kind for kind in kinds_of(Stored) if hasattr(kind, "file")), key=lambda kind: kind.__name__)


def saved(folder, record):
    """A sealed record lies under its own id."""
    workspace, run = Workspace(folder), "r1" if isinstance(record, Sealed) else None
    if run:
        record.id = run
    workspace.save(record, run)
    return workspace.path_of(type(record), run), lambda: workspace.load(type(record), run)


@pytest.mark.parametrize("kind", KINDS)
def test_a_record_comes_back_whole_and_is_saved_again_byte_for_byte(tmp_path, kind):
    @for_all(6, record=records(kind))
    def check(record):
        file, load = saved(tmp_path / "first", record)
        assert (loaded := load()) == record
        assert saved(tmp_path / "again", loaded)[0].read_bytes() == file.read_bytes()
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))  # As Windows may keep it.
        assert load() == record

    check()


@for_all(12, run=records(Run), share=st.floats(0, 1))
def test_a_record_that_is_cut_off_is_never_read_as_a_shorter_one(tmp_path, run, share):
    file, load = saved(tmp_path, run)
    whole = file.read_bytes()
    file.write_bytes(whole[: int(share * (len(whole) - 2))])
    with pytest.raises(RefusedError) as raised:
        load()
    assert raised.value.code == "record_damaged"


def places_in(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])


@for_all(20, run=records(Run), chance=st.randoms(use_true_random=True))
def test_no_part_of_a_run_can_be_changed_or_removed_unnoticed(tmp_path, run, chance):
    file, load = saved(tmp_path, run)
    content = json.loads(file.read_bytes())
    holder, key = chance.choice([place for place in places_in(content) if place[1] != "seal"])
    if isinstance(holder[key], str) and chance.random() < 0.5:
        holder[key] += "x"
    else:
        del holder[key]
    file.write_text(json.dumps(content))
    with pytest.raises(RefusedError) as raised:
        load()
    assert raised.value.code in ("record_edited", "record_damaged")


@for_all(60, words=texts.map(tidy), answer=texts.map(tidy), name=st.sampled_from(["12345678", "1e234567", "0000abcd"]))
def test_a_record_that_people_edit_keeps_every_text_as_it_was(tmp_path, words, answer, name):
    decisions = Decisions(findings={name: Decision(requirement="007", rule="vague", words=words, answer=answer)})
    write_text(file := tmp_path / "a.yaml", text := to_yaml(decisions, "Edit it."))
    assert (loaded := from_yaml(Decisions, file, tmp_path)) == decisions
    assert to_yaml(loaded, "Edit it.") == text
