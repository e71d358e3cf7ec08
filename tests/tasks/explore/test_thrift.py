from contextlib import closing

from apps.server import serve
from rig import Project

from surveyor.core.appmap import Move, Target
from surveyor.core.config import load_config
from surveyor.sensors.support import Tab
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.tasks.explore.thrift import ThriftyPages

PAGE = """<input aria-label=Name><button onclick="fetch('/save', {method: 'POST'})">Save</button>"""
SAVE = Move(do="click", target=Target(by="role", value="button", name="Save", words="Save"))


def test_a_page_is_loaded_again_unless_nothing_can_have_changed_it(browser, tmp_path):
    with serve(lambda request: (200, PAGE + "<iframe></iframe>" * (request.path == "/framed"))) as server:
        settings = Settings.of(load_config(Project.at(tmp_path, server.url, "").root).model_dump())
        with closing(Browsing(browser, settings)) as browsing:
            pages, other = ThriftyPages(Tab(browsing)), ThriftyPages(Tab(browsing))

            def loads(address="list", times=1):
                before = server.received.count(("GET", f"/{address}"))
                pages.follow([Move(do="open", text=address)] * times)
                return server.received.count(("GET", f"/{address}")) - before

            assert (loads(times=2), loads()) == (2, 0)
            pages.page.get_by_label("Name").fill("typed")
            assert loads(times=2) == 1
            ThriftyPages(pages.tab).follow([Move(do="open", text="elsewhere")] * 2)
            assert loads(times=2) == 1
            other.follow([Move(do="open", text="form"), SAVE])
            assert loads(times=3) == 2  # The first after a write may hold a notice.
            assert loads("framed", times=2) == 2
