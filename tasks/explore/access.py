"""Learning how access is given: accounts that can sign in, and records that can be shared."""

from ...core.appmap import Account, Form, Move, Sharing
from ...core.words import lexicon, mentions, split
from ...sensors.locators import describe
from ...sensors.page import Control, read_page
from ...sensors.support import Item, Option, Tab
from ...sensors.support.settings import Credentials
from ...sensors.support.trouble import Blocked
from .door import try_sign_in
from .places import Place
from .removal import click_through
from .sheets import Sheet, read_fields, sheets, submit_moves
from .specimen import Specimen

_MAX_BOXES = 3


def learn_account(specimen: Specimen) -> None:
    """Try to sign in as the new record. If that is refused, find the checkbox that allows it."""
    entity, sign_in = specimen.entity, specimen.expedition.sign_in
    password = next((field.key for field in entity.create.fields if field.kind == "password"), None)
    names = [f for f in entity.create.fields if f.kind == "text" and f.filled and mentions(f.label, "username")]
    if not (sign_in and sign_in.username and password and names):
        return
    by_mail = mentions(sign_in.username.words, "mail") and not mentions(sign_in.username.words, "user_name")
    username = min(names, key=lambda field: mentions(field.label, "mail") != by_mail).key
    credentials = Credentials(specimen.item[username], specimen.item[password])

    def admitted() -> bool:
        return try_sign_in(Tab(specimen.expedition.browsing), sign_in, credentials)

    if admitted():
        entity.account = Account(username=username, password=password)
        return
    boxes = [(form, f) for form in entity.edits for f in form.fields if f.kind == "checkbox"]
    for form, box in [(form, box) for form, box in boxes if not mentions(box.label, "powerful")][:_MAX_BOXES]:
        opened = specimen.pages.open_form(form, specimen.item)
        if not opened.controls[box.key].is_checked():
            opened.fill(specimen.item.but({box.key: True}), box.key).send()
            if admitted():
                entity.account = Account(username=username, password=password, needs=[box.key])
                return
    raise Blocked("a new account could not sign in")


def sharing_sheet(specimen: Specimen, place: Place) -> Sheet | None:
    """A form that asks for one user, on a page or under a heading that is about people."""
    for sheet in sheets(place.page):
        about = " ".join([sheet.words, sheet.fields[0].label, sheet.fields[0].field_name])
        if sheet.submit and len(sheet.typed) <= 1 and mentions(about, "people") and _user_field(specimen, sheet):
            return None if sheet.fields[0].in_chrome else sheet
    return None


def _guest(specimen: Specimen) -> Tab | None:
    tabs = specimen.expedition.tabs.values()
    return next((tab for tab in reversed(tabs) if tab.username and tab is not specimen.pages.tab), None)


def _user_field(specimen: Specimen, sheet: Sheet) -> Control | None:
    guest = _guest(specimen)
    listed = (f for f in sheet.fields if guest and any(guest.username in option for option in f.options))
    return next(listed, None) or next((field for field in sheet.typed if guest and not field.value), None)


def _traces(tab: Tab, username: str) -> tuple[list[str], int]:
    """What changes on a page of members when one is added: the lines that name them, or the ways to remove one."""
    removers = sum(mentions(control.words, "delete") for control in read_page(tab).visible)
    return [line for line in tab.probe("lines") if username.lower() in line.lower()], removers


def _level(tab: Tab, username: str) -> str:
    """The one level of access that is printed with a member's name, or right after it."""
    lines = tab.probe("lines")
    near = [" ".join(lines[n : n + 2]) for n, line in enumerate(lines) if username.lower() in line.lower()]
    named = {word for text in near for word in split(text) if word in lexicon("levels")}
    return named.pop() if len(named) == 1 else ""


def learn_sharing(specimen: Specimen) -> None:
    """Let another actor into the explorer's own record, and put them out again."""
    pages, item, guest = specimen.pages, specimen.item, _guest(specimen)
    place = next((place for place in specimen.places if sharing_sheet(specimen, place)), None)
    if not (place and guest):
        return
    if not (sheet := sharing_sheet(specimen, Place(place.reach, specimen.look(place.reach)))):
        return
    control = _user_field(specimen, sheet)
    assert control
    field = read_fields(pages, Sheet([control], []))[0].model_copy(update={"key": "member", "options": []})
    grant = Form(name="grant", reach=place.reach, fields=[field], submit=submit_moves(pages, sheet))
    member = Item({"member": Option(guest.username) if field.kind == "choice" else guest.username})
    before = _traces(pages.tab, guest.username)
    if not (effect := pages.effect_of(pages.bind(grant).fill(member).send)) or pages.tab.objections():
        raise Blocked("the form did not take another actor's name")
    specimen.look(place.reach)
    # A box that only searches for people takes a name too, and a test that relied on it would blame the application.
    if _traces(pages.tab, guest.username) == before:
        raise Blocked("the form took another actor's name, and the page does not show them as added")
    grant.effect = effect
    specimen.entity.sharing = sharing = Sharing(grant=grant, level=_level(pages.tab, guest.username))
    for control in read_page(pages.tab).visible:
        if control.is_field or not mentions(control.words, "delete"):
            continue
        if target := describe(control, pages.page, "member", guest.username):
            found = pages.locate(target)
            if found.evaluate_all("(controls, name) => __probe.beside(controls, name)", guest.username) >= 0:
                pages.member = guest
                sharing.revoke = click_through(pages, [*place.reach, Move(do="click", target=target)], item)
                return
