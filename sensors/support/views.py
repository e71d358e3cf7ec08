"""Observations. Each says what it saw; one that cannot see raises, so that blindness is never taken for absence."""

import re
import time
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Locator, Page

from .bounds import WORDS
from .items import Item
from .tab import Tab
from .trouble import Blocked, Lost, Unreachable

T = TypeVar("T")
PATIENCE_S = 1.2


def soon(tab: Tab, holds: Callable[[], T], seconds: float = PATIENCE_S) -> T:
    """Look again for a moment, since a page may draw late. The last look is at a page at rest, however slow it is."""
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        if time.monotonic() > deadline:
            tab.settle()
            return holds()
        tab.page.wait_for_timeout(100)
    return result


def require_answer(tab: Tab) -> None:
    if tab.traffic.status >= 500:
        raise Unreachable(f"{tab.address} answered {tab.traffic.status}")


class View:
    """The page that a tab is showing."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def soon(self, holds: Callable[[], T]) -> T:
        return soon(self.tab, holds)

    def report(self, seen: bool, if_so: str, if_not: str) -> bool:
        """Nothing holds on a page that has crashed: it may repeat what was sent, and it lacks all else."""
        if seen:
            require_answer(self.tab)
        self.tab.browsing.note(if_so if seen else if_not)
        return seen

    def conceal(self, *values: str) -> None:
        """The sabotage that removes a shown value."""
        if self.tab.browsing.tampering == "conceal":
            for value in values:
                self.tab.probe("conceal", value)

    def says(self, *texts: str) -> bool:
        self.conceal(*texts)
        seen = self.soon(lambda: self._has(*texts))
        return self.report(seen, f"The page shows {quoted(*texts)}.", f"The page does not show {quoted(*texts)}.")

    def shows(self, item: Item, *keys: str) -> bool:
        return self.says(*item.markers(*keys))

    def says_in_one_line(self, *texts: str) -> bool:
        self.conceal(*texts)
        words = [re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE) for text in texts]
        line = self.soon(lambda: next((ln for ln in self.tab.probe("lines") if all(w.search(ln) for w in words)), ""))
        return self.report(bool(line), f"A line reads {quoted(line)}.", f"No line holds {quoted(*texts)}.")

    def says_word(self, text: str, within: Locator | None = None) -> bool:
        """Whether these whole words are shown. A list to choose from holds all its options, so it does not count."""
        self.conceal(text)
        word, place = (
            re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE),
            within or self.tab.page.locator("body"),
        )

        def shown() -> bool:
            offered = " ".join(place.locator("select:visible").all_inner_texts())
            return len(word.findall(self.tab.find(place).inner_text())) > len(word.findall(offered))

        return self.report(self.soon(shown), f"It shows {quoted(text)}.", f"It does not show {quoted(text)}.")

    def greets(self, name: str, margin: str, stranger: Tab) -> bool:
        """Whether the page says who is signed in. A name that it shows to a stranger too is part of its content."""
        self.conceal(name)
        stranger.try_open(self.tab.address)
        usual = stranger.probe("mentions", name, margin)
        seen = self.soon(lambda: self.tab.probe("mentions", name, margin) > usual)
        return self.report(seen, f"The page greets {quoted(name)}.", f"The page does not greet {quoted(name)}.")

    def has_control(self, name: str) -> bool:
        """Whether a link, a button, a tab or an entry of a menu goes by this name."""
        require_answer(self.tab)
        self.conceal(name)
        seen = self.soon(called(self.tab.page, name).count) > 0
        return self.report(seen, f"The page offers {quoted(name)}.", f"The page does not offer {quoted(name)}.")

    def reassures(self) -> bool:
        """Whether the last act brought up a notice that it went well."""
        said = self.soon(lambda: next(filter(_tells_of_success, self._new_notices()), ""))
        return self.report(bool(said), f"A notice reads {quoted(said[:200])}.", "No notice of success appeared.")

    def offers(self, control: Locator, item: Item) -> bool:
        """Whether a list to choose from has this record."""
        options = control.evaluate_all("controls => __probe.options(controls).map(option => option.label)")
        found = [label for label in options if any(marker in label.lower() for marker in item.markers())]
        return self.report(bool(found), f"It offers {quoted(*found[:1])}.", f"None of {len(options)} options is it.")

    def is_on(self, item: Item) -> bool:
        """Whether this is the record's own page. A query may carry a message, unless it is what names the record."""
        here, own = urlsplit(self.tab.page.url), urlsplit(item.address)
        same = here.path.rstrip("/") == own.path.rstrip("/") and {*parse_qsl(own.query)} <= {*parse_qsl(here.query)}
        self.tab.browsing.note(f"The browser is at {self.tab.page.url}.")
        return same and here.fragment.startswith(own.fragment) and self.reveals(item)

    def reveals(self, item: Item) -> bool:
        """Whether anything of the record is on the page. An error page that repeats the address reveals nothing."""
        require_answer(self.tab)
        status, url = self.tab.traffic.status, self.tab.page.url.lower()
        telling = [marker for marker in item.markers() if status < 400 or marker not in url]
        self.conceal(*telling)
        refused = status >= 400
        seen = any(map(self._has, telling)) if refused else self.soon(lambda: any(map(self._has, telling)))
        return self.report(
            seen, f"The page (status {status}) shows the record.", f"{self._refusal()} shows nothing of it."
        )

    def refuses(self) -> bool:
        """Whether the application turned the actor away: by status, by sending them elsewhere, or in words."""
        require_answer(self.tab)
        refused = self.tab.traffic.status >= 400 or self.tab.diverted or self.tab.probe("asksToSignIn")
        refused = refused or self.tab.probe("denies")
        return self.report(refused, f"{self._refusal()} is a refusal.", "The page opens.")

    def require_refusal(self) -> None:
        if not self.refuses():
            raise Blocked(
                "the list opens for this actor, without the record; a person must judge whether that is allowed"
            )

    def is_screen(self, *signs: str) -> bool:
        """Whether this is the screen with these texts. If it is neither that nor a refusal, nobody can say."""
        require_answer(self.tab)
        self.conceal(*signs)
        shut = self.tab.traffic.status >= 400 or self.tab.probe("asksToSignIn")
        if not shut and self.soon(lambda: self._has(*signs)):
            return self.report(True, f"The page shows {quoted(*signs)}.", "")
        if not (self.refuses() or self.tab.browsing.tampering):
            raise Lost(f"the page opens, but does not show {quoted(*signs)}")
        return False

    def is_at(self, address: str) -> bool:
        there = self.tab.address == address.replace("{username}", self.tab.username)
        self.tab.browsing.note(f"The browser is at {self.tab.page.url}, titled {quoted(self.tab.page.title())}.")
        return there and self.tab.traffic.status < 400 and not self.tab.probe("asksToSignIn")

    def asks_to_sign_in(self) -> bool:
        require_answer(self.tab)
        found = self.tab.traffic.status != 404  # A page that is not found asks for nothing, whatever it links to.
        asks = self.tab.probe("asksToSignIn") or (found and self.tab.probe("offersToSignIn"))
        if not asks and self.tab.traffic.status >= 400:
            raise Lost(f"{self.tab.address or 'the first page'} answered {self.tab.traffic.status}")
        where = self.tab.address or "The first page"
        return self.report(asks, f"{where} asks to sign in.", f"{where} opens without asking to sign in.")

    def shows_sign_in_form(self) -> bool:
        require_answer(self.tab)
        shown = self.soon(lambda: self.tab.probe("asksToSignIn"))
        return self.report(shown, "The sign-in form is shown.", f"{self._refusal()} is not the sign-in form.")

    def objects(self, *words: str) -> bool:
        """Whether the last act brought up an error message. One in other words than expected settles nothing."""
        self.conceal(*self.tab.objections())
        said = " ".join(self.soon(self.tab.objections))
        if not said and self.tab.cut_short and not self.tab.browsing.tampering:
            raise Blocked("the field does not take so long a value, so the application had nothing to object to")
        if not said and (new := " ".join(self._new_notices())) and not _tells_of_success(new):
            self.tab.browsing.doubt(f"a notice reads {quoted(new[:160])}, and a person must judge whether it objects")
        if said and not all(_is_said(word, said) for word in words):
            raise Blocked(f"the message is {quoted(said[:200])}, and a person must judge whether that says the same")
        return self.report(bool(said), f"The page objects: {quoted(said[:200])}.", "No error message appeared.")

    def asks_for_confirmation(self) -> bool:
        asked = self.tab.dialogs + [line for line in self.tab.new_lines() if re.search(WORDS["question"], line, re.I)]
        return self.report(bool(asked), f"It asks: {quoted(*asked[:1])}.", "It asks nothing.")

    def has_focus(self, control: Locator) -> bool:
        self.tab.find(control)
        if self.tab.browsing.tampering == "conceal":
            control.blur()
        seen = self.soon(lambda: control.evaluate("field => field.matches(':focus')"))
        return self.report(seen, "The field has the focus.", "The field does not have the focus.")

    def is_empty(self, control: Locator) -> bool:
        seen = self.soon(lambda: not self.tab.find(control).input_value())
        return self.report(seen, "The field is empty.", f"The field holds {quoted(control.input_value())}.")

    def is_filled(self, control: Locator) -> bool:
        if self.tab.browsing.tampering == "conceal":
            self.tab.find(control).evaluate("field => { field.value = '' }")
        value = self.soon(lambda: self.tab.find(control).input_value().strip())
        return self.report(bool(value), f"The field holds {quoted(value)}.", "The field is empty.")

    def is_selected(self, control: Locator) -> bool:
        seen = self.soon(lambda: self.tab.find(control, hidden_too=True).evaluate("one => __probe.selected(one)"))
        name = quoted(" ".join((control.text_content() or "").split()))
        return self.report(seen, f"{name} is marked as selected.", f"{name} is not marked as selected.")

    def displays(self, control: Locator) -> bool:
        return self.report(self.soon(control.first.is_visible), "It is visible.", "It is hidden.")

    def hides(self, control: Locator) -> bool:
        return self.report(self.soon(control.first.is_hidden), "It is hidden.", "It is visible.")

    def reads(self, control: Locator, pattern: str) -> bool:
        def text() -> str:
            return " ".join(self.tab.find(control, hidden_too=True).inner_text().split())

        seen = bool(self.soon(lambda: re.search(pattern, text(), re.IGNORECASE)))
        return self.report(seen, f"It reads {quoted(text())}.", f"It reads {quoted(text())}.")

    def _new_notices(self) -> list[str]:
        notices = " ".join(self.tab.probe("notices"))
        return [line for line in self.tab.new_lines() if line in notices]

    def _has(self, *texts: str) -> bool:
        page = self.tab.probe("page").lower()
        return bool(texts) and all(text.lower() in page for text in texts)

    def _refusal(self) -> str:
        return "The sign-in page" if self.tab.probe("asksToSignIn") else f"The page (status {self.tab.traffic.status})"


def called(within: Page | Locator, name: str) -> Locator:
    """The visible controls of this name, which may have a sign before it and a count after it."""
    spelt = re.sub(r"['’]", "['’]", re.sub(r"(?<= )(and|\\&)(?=\\ )", "(and|&)", re.escape(name)))
    words = re.compile(rf"^\W*{spelt}[\W\d]*$", re.IGNORECASE)
    controls = within.locator("a, summary, [role=link], [role=menuitem], [role=tab], [role=treeitem]")
    return controls.filter(has_text=words).or_(within.get_by_role("button", name=words)).filter(visible=True)


def _tells_of_success(words: str) -> bool:
    return bool(re.search(WORDS["success"], words, re.IGNORECASE))


def _is_said(word: str, message: str) -> bool:
    """In that word, or in another for the same fault."""
    alike = [WORDS[kind] for kind in ("said_wrong", "said_needed", "said_taken", "said_credentials")]
    return word.lower() in message.lower() or any(
        re.fullmatch(one, word) and re.search(one, message, re.IGNORECASE) for one in alike
    )


def quoted(*texts: str) -> str:
    return " and ".join(f"“{text}”" for text in texts)
