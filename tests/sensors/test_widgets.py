"""Fields and lists that scripts draw, and controls that are out of reach."""

from contextlib import closing, contextmanager

import pytest
from apps.server import serve

from surveyor.sensors.locators import describe, locate
from surveyor.sensors.page import read_page
from surveyor.sensors.support import Item, Option, Tab
from surveyor.sensors.support.fields import enter, read
from surveyor.sensors.support.frames import frame_cause
from surveyor.sensors.support.items import Sampler
from surveyor.sensors.support.listing import Listing
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked
from surveyor.tasks.explore.samples import samples_for

ITEM = Item({"name": "svqabcdefgh"})


@pytest.fixture
def showing(browser):
    @contextmanager
    def opened(body):
        with (
            serve(lambda request: (200, body)) as server,
            closing(Browsing(browser, Settings.of({"target": {"url": server.url}}))) as browsing,
        ):
            (tab := Tab(browsing)).try_open("")
            yield tab

    return opened


FIELDS = """<form>
<table><tr><td>Nickname<td><input name=a></table>
<div><label for=b>Colour</label><select id=b hidden><option>Red<option>Blue</select>
  <span class=select2><span role=combobox>Red</span></span></div>
<div><label>Story</label><textarea name=story hidden></textarea><iframe srcdoc="<body contenteditable>"></iframe></div>
<div role=switch aria-label=Urgent aria-checked=false onclick="this.ariaChecked = this.ariaChecked === 'false'">o</div>
</form>"""


def test_each_kind_of_field_is_named_found_again_and_takes_a_value(showing):
    values = {"Nickname": "Kit", "Colour": Option("Blue"), "Story": "Once", "Urgent": True}
    with showing(FIELDS) as tab:
        fields = [control for control in read_page(tab).visible if control.is_field]
        found = {control.label: locate(tab.page, describe(control, tab.page)) for control in fields}
        assert (set(found), {control.form for control in fields}) == (set(values), {0})
        for label, value in values.items():
            enter(tab, found[label], value)
        assert {label: read(tab, found[label], value) for label, value in values.items()} == values


GROWING = """<ul id=things></ul>{more}<script>let shown = 0;
const grow = () => {{ for (const _ of Array(40))
  things.insertAdjacentHTML("beforeend", `<li>${{++shown === {place} ? "svqabcdefgh" : shown}}`) }};
grow(); {hook}</script>"""


@pytest.mark.parametrize(
    "way", [{"more": "<button onclick=grow()>Load more</button>", "hook": ""}, {"more": "", "hook": "onscroll = grow"}]
)
def test_a_list_that_grows_is_read_on_and_an_endless_one_shows_no_absence(showing, way):
    with showing(GROWING.format(place=100, **way)) as tab:
        assert Listing(tab, "#things > li", "").has(ITEM)
    with showing(GROWING.format(place=0, **way)) as tab, pytest.raises(Blocked, match="more than 25 pages"):
        Listing(tab, "#things > li", "").lacks(ITEM)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("<iframe srcdoc='<button>Go</button>'></iframe>", "confirmed"),
        ("<iframe srcdoc='<iframe></iframe>'></iframe>", "suspected"),
        ("<iframe srcdoc='<p>Nothing'></iframe>", "excluded"),
        ("", "excluded"),
    ],
)
def test_whether_a_frame_hides_a_control_is_said(showing, frame, cause):
    with showing(f"<p>Page{frame}") as tab:
        assert cause in frame_cause(tab.page, tab.page.get_by_role("button", name="Go"))


def test_values_keep_to_a_fields_limits_and_follow_the_seed(showing):
    with showing("<input type=number min=18 max=20><input minlength=30><input name=website maxlength=12>") as tab:
        age, long, short = (samples_for(control)[0] for control in read_page(tab).visible)

    def ages(seed):
        sampler = Sampler(print, seed)
        return [sampler.value(age) for _ in range(4)]

    assert set(ages(0)) == {"18", "19", "20"}
    assert ages(0) == ages(0) != ages(1)
    sampler = Sampler(print)
    assert [len(value) for value in sampler.item({"a": long, "b": short}, ["a", "b"]).values.values()] == [30, 11]
