"""What a test made from written steps calls: the actions of `Doing`, and these checks.

A check takes `negated` and gives whether the step holds. After a write it must hold in a new browser context too.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error

from . import fields
from .controls import Missing, Where, ask, bind, matches, place_of
from .items import MARKER, Option
from .journeys import Act
from .listing import MAX_PAGES
from .tab import Tab
from .trouble import Blocked, Lost, Trouble
from .trying import Trying
from .views import PATIENCE_S, View, quoted, require_answer, soon

Look = Callable[[Tab], bool]
_DOWNLOAD_S = 5
_STATES = {
    "ticked": ("box", "box => box.checked ?? box.ariaChecked === 'true'"),
    "focused": ("field", "field => field.matches(':focus')"),
    "selected": ("control", "control => __probe.selected(control)"),
    "disabled": ("any", "control => control.matches(':disabled, [aria-disabled=true], .disabled')"),
    "enabled": ("any", "control => !control.matches(':disabled, [aria-disabled=true], .disabled')"),
    "struck": ("control", "text => __probe.struck(text, '')"),
}


class Play(Trying):
    _concealed = False

    def sees(self, tab: Tab, text: str, negated: bool = False, known: bool = False, **where: Any) -> bool:
        where, text = self._where(where), self.values.of(text)
        request = where | {"text": text}
        if self._concealing:
            ask(tab, "plant" if negated else "conceal", request)

        def look(one: Tab) -> bool:
            # A message may name a record that is gone, or one that was never stored. A new context has none.
            quiet = one is tab and self._written and negated
            if one.traffic.status >= 400 and any(marker in one.page.url for marker in MARKER.findall(text)):
                return self._report(False, f"the page answered {one.traffic.status}")  # It may repeat its address.
            seen = any(map(any, self._pages(one, "look", request | {"quiet": quiet}, expected=not negated)))
            return self._report(seen, f"{place_of(where)} {'shows' if seen else 'does not show'} {quoted(text)}")

        if where.get("within") in ("dialog", "menu") and not negated:  # These are the window's own affair.
            return self._holds(tab, look, text, lasting=False)
        return self._absent(tab, text, look, known) if negated else self._present(tab, text, look)

    def offers(self, tab: Tab, negated: bool = False, known: bool = False, **where: Any) -> bool:
        where = self._where(where)
        if self._concealing and negated:
            ask(tab, "plant", where | {"text": where["name"]})

        def look(one: Tab) -> bool:
            if self._concealing and not negated:
                for control, _ in matches(one, "control", where | {"nth": 1}):
                    control.evaluate("control => control.remove()")
            seen = bool(matches(one, "control", where))
            return self._report(
                seen, f"{place_of(where)} has {'a' if seen else 'no'} {where['role']} “{where['name']}”"
            )

        return self._absent(tab, where["name"], look, known) if negated else self._holds(tab, look, "")

    def counts(
        self, tab: Tab, count: int, text: str = "", negated: bool = False, rows: bool = False, **where: Any
    ) -> bool:
        request = self._where(where | {"text": text}) | {"typed": list(filter(str.strip, self._typed))}
        if self._concealing:
            first = next((row for _, found in ask(tab, "rows", request) for row in found), "") if rows else ""
            ask(tab, "conceal" if first else "plant", request | {"text": first or request["text"] or "A row"})

        def look(one: Tab) -> bool:
            answers = [a for page in self._pages(one, "rows" if rows else "look", request) for a in page]
            number = sum(map(len, answers)) if rows else sum(answers)
            listed = (
                " ".join(row for frame in answers for row in frame)
                if rows and not (text or where.get("holding"))
                else ""
            )
            if number != count and listed and request["typed"] and not (MARKER.search(listed) or self._tampered):
                raise Blocked(
                    'it is not clear which list is meant. Write “… in the "Title" list”, or “… rows with "text"”'
                )
            return self._report((number == count) != negated, f"there are {number}")

        return self._holds(tab, look, self.values.of(text))

    def orders(self, tab: Tab, text: str, other: str = "", end: str = "", negated: bool = False, **where: Any) -> bool:
        text, other = self.values.of(text), self.values.of(other)
        request = self._where(where) | {"typed": [text, other or text]}
        if self._concealing:
            ask(tab, "conceal", {"text": text})

        def look(one: Tab) -> bool:
            rows = [row.lower() for page in self._pages(one, "rows", request) for frame in page for row in frame]
            at, mark = (next((n for n, row in enumerate(rows, 1) if t.lower() in row), 0) for t in (text, other))
            right = at < mark if other else at == (1 if end == "first" else len(rows))
            said = f"{quoted(text)} is row {at} of {len(rows)}" if at else f"no row shows {quoted(text)}"
            return self._report(bool(at and mark) and right != negated, said)

        return self._holds(tab, look, text)

    def holds(self, tab: Tab, value: str, negated: bool = False, **where: Any) -> bool:
        where, value = self._where(where), self.values.of(value)

        def look(one: Tab) -> bool:
            control, _ = bind(one, "field", where)
            listed = matches(one, "field", where | {"option": value}) if value else []
            if listed:
                wanted = Option(listed[0][1]["option"])
                same = fields.read(one, listed[0][0], wanted) == wanted
                return self._report(same != negated, f"“{value}” is {'' if same else 'not '}chosen")
            control = bind(one, "field", where)[0].first
            if self._concealing:
                control.evaluate("(field, text) => field.value = field.textContent = text", value if negated else "…")
            found = str(fields.read(one, control, value)).strip()
            return self._report((found == value.strip()) != negated, f"the field holds {quoted(found)}")

        # An empty field, and a form that was sent back with an objection, are the window's own affair.
        return self._holds(tab, look, value, lasting=bool(value) and not self._doubt)

    def is_in_state(self, tab: Tab, state: str, negated: bool = False, **where: Any) -> bool:
        where, (sort, script) = self._where(where), _STATES[state]

        def look(one: Tab) -> bool:
            control, said = bind(one, sort, where)
            if self._concealing:
                control.evaluate_all("controls => controls.forEach(control => control.remove())")
                return self._report(bool(control.count()), f"the {said['said']} is gone")
            seen = control.first.evaluate(script)
            return self._report(seen != negated, f"the {said['said']} is {'' if seen else 'not '}{state}")

        return self._holds(tab, look, f"{where.get('name')} {where.get('holding')}", lasting=state != "focused")

    def tells(self, tab: Tab, text: str, negated: bool = False, **where: Any) -> bool:
        request = self._where(where | {"text": text})
        require_answer(tab)
        if self._concealing:
            ask(tab, "plant" if negated else "conceal", request)
        seen = soon(tab, lambda: any(found for _, found in ask(tab, "look", request)) != negated)
        said = f"the page {'shows' if seen != negated else 'does not show'} {quoted(request['text'])}"
        return self._report(seen, said)

    def objects(self, tab: Tab, text: str = "", negated: bool = False, **where: Any) -> bool:
        if text and self.tells(tab, text, negated, **where):
            return True
        if not negated:
            return View(tab).objects(*[self.values.of(text)] * bool(text))
        require_answer(tab)
        if self._concealing:
            ask(tab, "plant", {"text": "Error", "style": "error"})
        said = tab.objections()
        return self._report(
            not (text or said), f"the page objects: {quoted(*said[:1])}" if said else "no error appeared"
        )

    def asks(self, tab: Tab, negated: bool = False) -> bool:
        require_answer(tab)
        return View(tab).asks_for_confirmation() != negated

    def is_at(self, tab: Tab, address: str, negated: bool = False) -> bool:
        wanted = urlsplit(unquote(self.scene.settings.absolute(self.values.of(address))))
        if self._concealing:
            tab.page.goto("about:blank")

        def there() -> bool:
            at = urlsplit(unquote(tab.page.url))
            rest = wanted.query in ("", at.query) and wanted.fragment in ("", at.fragment)
            return (at.netloc == wanted.netloc and at.path.rstrip("/") == wanted.path.rstrip("/") and rest) != negated

        return self._report(soon(tab, there) and tab.traffic.status < 400, f"the browser is at {tab.page.url}")

    def is_titled(self, tab: Tab, text: str, negated: bool = False) -> bool:
        text = self.values.of(text)
        require_answer(tab)
        if self._concealing:
            tab.page.evaluate("title => document.title = title", text if negated else "")
        seen = soon(tab, lambda: (text.lower() in tab.page.title().lower()) != negated)
        return self._report(seen, f"the title is {quoted(tab.page.title())}")

    def is_signed_in(self, tab: Tab, negated: bool = False) -> bool:
        return self.scene.door(tab.afresh()).signed_in() != negated

    def downloads(self, tab: Tab, file: str = "*", text: str = "", negated: bool = False) -> bool:
        found, text = self._window(tab).downloads, self.values.of(text)
        if self._concealing or not soon(tab, lambda: bool(found), PATIENCE_S if negated else _DOWNLOAD_S):
            return self._report(negated, "nothing was downloaded")
        name, data = found[-1].suggested_filename, found[-1].path().read_bytes()
        holds = any(text.encode(encoding) in data for encoding in ("utf-8", "utf-16-le"))
        fits = bool(data) and fnmatch(name.lower(), self.values.of(file).lower()) and holds
        return self._report(fits != negated, f"“{name}” was downloaded, with {len(data):,} bytes")

    @property
    def _concealing(self) -> bool:
        """One sabotaged run does for a whole row of checks, so concealing goes on once it has begun."""
        self._concealed |= self.scene.tampering == "conceal"
        self._tampered |= self._concealed
        return self._concealed

    def _report(self, holds: bool, seen: str) -> bool:
        self.scene.note(f"{seen[0].upper()}{seen[1:]}.")
        return holds

    def _pages(self, tab: Tab, call: str, request: Where, *, expected: bool = False) -> Iterator[list[Any]]:
        """The frames' answers; for a list, on each page. A row of the test's own that is `expected` may be gone."""
        if not (answers := ask(tab, call, request)) and not (expected and MARKER.search(request.get("holding", ""))):
            raise Missing(f"{place_of(request)} is not on {tab.address or 'the first page'}")
        yield [answer for _, answer in answers]
        if (request.get("within") == "list" or call == "rows") and (following := tab.probe("nextPage", 2)):
            pager, opened = tab.afresh(), {tab.page.url}
            while following and following not in opened:
                if len(opened) == MAX_PAGES:
                    raise Blocked(f"the list has more than {MAX_PAGES} pages")
                opened.add(following)
                pager.open(following)
                yield [answer for _, answer in ask(pager, call, request)]
                following = pager.probe("nextPage", len(opened) + 1)

    def _present(self, tab: Tab, text: str, look: Look) -> bool:
        if self._holds(tab, look, text):
            self._shown += text.lower()
            return True
        set_up = [typed for typed, role in self._typed.items() if role == "given" and MARKER.search(typed)]
        if not self._tampered and text in set_up and text.lower() not in self._shown:
            raise Blocked(f"{quoted(text)} was entered to set the scene, and no page has shown it since")
        return False

    def _absent(self, tab: Tab, text: str, look: Look, known: bool) -> bool:
        """An absence is believed only of what has been seen: earlier, or here by another actor."""
        address = self._window(tab).journey.address

        def shows(other: Tab) -> bool:
            return other.try_open(address) < 400 and look(other)

        if self.scene.tampering == "permit":
            return not look(self._permitted(tab, shows))
        if not self._holds(tab, lambda one: not look(one), text, anywhere=False):
            return False
        if not known and " ".join(text.lower().split()) not in self._shown:
            try:
                self._permitted(tab, shows)
            except Blocked:
                raise Blocked(f"nobody has seen {quoted(text)}, so its absence shows nothing. See it first") from None
        return True

    def _holds(self, tab: Tab, look: Look, text: str, *, lasting: bool = True, anywhere: bool = True) -> bool:
        window = self._window(tab)
        require_answer(tab)
        here = (lasting and window.behind and not self._concealing) or self._patiently(tab, look)
        if not here and self._doubt and anywhere and not self._tampered:
            raise Blocked(self._doubt)
        if not (here and lasting and self._written):
            return here
        clicks, acts = window.journey.view(strictly=bool(MARKER.search(text)))
        with suppress(*[Lost] * bool(clicks and anywhere)):
            if self._afresh(tab, look, [], acts):
                return True
        if clicks and anywhere and self._afresh(tab, look, clicks, acts):
            return True
        if window.posted and not self._tampered:
            raise Blocked("this page is only the answer to a form. Go to a page that shows what was stored")
        own = MARKER.search(text) or text in self._typed or not text
        if not (own or window.behind or self._tampered):
            raise Blocked("a new window does not show what this one does. If it only passes, call it “the message”")
        return self._report(False, f"in a new window it is not so: {self.scene.steps[-1]['seen'][-1]}".rstrip("."))

    def _afresh(self, tab: Tab, look: Look, clicks: list[Act], acts: list[Act]) -> bool:
        """Look in a new context, brought to the same view as far as that writes nothing."""
        fresh = tab.afresh()
        fresh.try_open(tab.page.url)
        for click in clicks:
            with fresh.holding_writes(), suppress(Trouble, Error):
                click.perform(fresh)
        for act in acts:
            act.perform(fresh)
        require_answer(fresh)
        return self._patiently(fresh, look)

    def _patiently(self, tab: Tab, look: Look) -> bool:
        def holds() -> bool:
            with suppress(Missing):
                return look(tab)
            return False

        return holds() if self._concealing else soon(tab, holds) or look(tab)
