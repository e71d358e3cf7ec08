"""The fields and buttons of a page, with what their markup would send."""

from dataclasses import dataclass
from functools import partial

from playwright.sync_api import Locator

from .page import Control, read_page
from .scripts import call
from .support import Tab
from .support.frames import INTO, select

_call = partial(call, "forms.js")


@dataclass(frozen=True)
class Part:
    """A field or a button. It can be used until the page is read again."""

    control: Control
    held: str
    """Its value, exactly. Of a password, only whether there is one."""
    chosen: list[str]
    offered: str
    """Its options, with the values behind their labels."""
    several: bool
    """Whether it takes more than one option."""
    invalid: str
    """What the browser has against its value."""
    in_form: bool
    """Whether it belongs to a <form>."""
    method: str
    action: str
    sends: str
    """The name and value that a button adds to its form."""

    @property
    def label(self) -> str:
        control = self.control
        if control.type == "radio" and len(control.kin) == 1:  # Its label is that of its one option.
            return control.field_name or control.label
        return (control.label if control.is_field else control.name).rstrip(":* ") or control.field_name

    @property
    def shown(self) -> str:
        """Its value as a person reads it. A secret is masked."""
        return ", ".join(self.chosen) if self.control.options else self.control.value

    @property
    def kind(self) -> str:
        control = self.control
        if not control.is_field:
            return "button"
        if control.is_choice:
            return "choices" if self.several else "choice"
        return control.type or ("textarea" if control.tag == "textarea" else "text")


def read_parts(tab: Tab) -> list[Part]:
    """Those that are out of sight too, since a form sends them."""
    controls = [
        control
        for control in read_page(tab).controls
        if control.is_field or (control.is_button and control.type not in ("radio", "reset"))
    ]
    described = _call(tab, "describe", [control.kin for control in controls])
    return [Part(control, **more) for control, more in zip(controls, described, strict=True)]


def hidden_fields(tab: Tab, parts: list[Part]) -> list[tuple[str, str]]:
    """The names and values of those that go with these parts."""
    return [(name, value) for name, value in _call(tab, "hidden", [part.control.ref for part in parts])]


def locator_of(tab: Tab, part: Part) -> Locator:
    """It finds the very element that was read, and no other that takes its place."""
    _call(tab, "mark", part.control.kin)
    return select(tab.page, INTO.join([*part.control.frames, "[data-surveyor-act]"]))
