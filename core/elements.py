"""An element of a page, by the properties that may outlive a redesign."""

from .record import Record


class Box(Record):
    """In CSS pixels, from the top left of the document."""

    x: int
    y: int
    width: int
    height: int


class Element(Record):
    """An empty property is one that it lacks, or that is not known: a role and a name are description enough."""

    tag: str = ""
    role: str = ""
    name: str = ""
    """Its accessible name; for a field, that is its label."""
    text: str = ""
    id: str = ""
    field_name: str = ""
    type: str = ""
    placeholder: str = ""
    test_id: str = ""
    href: str = ""
    alt: str = ""
    title: str = ""
    classes: list[str] = []
    xpath: str = ""
    id_xpath: str = ""
    """Its path from the nearest ancestor that has an id."""
    box: Box | None = None
    neighbours: str = ""
    """The words around it."""
    frames: list[str] = []
    """The addresses of the frames that it is inside, outermost first."""
    hidden: bool = False

    @property
    def wording(self) -> str:
        """What a person would call it."""
        return self.name or self.text or self.placeholder or self.alt or self.title

    def __str__(self) -> str:
        kind = self.role or self.tag or "element"
        if self.wording:
            return f"{kind} “{self.wording if len(self.wording) <= 60 else self.wording[:59] + '…'}”"
        handle = self.test_id or self.id or self.field_name or " ".join(self.classes) or self.href
        return f"{kind} `{handle}`" if handle else kind
