"""What the generated tests stand on. Surveyor copies this package into `e2e/`, and explores with the same code.

It needs Playwright, pytest and PyYAML, and nothing of Surveyor. It acts and observes; the tests hold the assertions.
"""

from .items import FIRST_OPTION, Item, Option
from .pages import Form, Pages, Switch
from .scene import Scene
from .signing import SignInPage
from .tab import Tab

__all__ = ["FIRST_OPTION", "Form", "Item", "Option", "Pages", "Scene", "SignInPage", "Switch", "Tab"]
