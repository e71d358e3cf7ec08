"""The README and docs/, as the tests read them."""

from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
_PARSER = MarkdownIt().enable("table")


@dataclass(frozen=True)
class Example:
    place: str
    language: str
    """`inline` for code within a sentence."""
    text: str
    file: str = ""
    """From a fence that opens with `title=FILE`."""

    @property
    def commands(self):
        """Each line that is typed, with the lines that the page shows as its output."""
        if self.language == "console":
            typed = [one.splitlines() for one in f"\n{self.text}".split("\n$ ")[1:]]
            return [(command, shown) for command, *shown in typed]
        return [(line, []) for line in self.text.splitlines()] if self.language in ("sh", "inline") else []


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples_in(*pages):
    for page in pages:
        line = 0
        for token in _PARSER.parse(text_of(page)):
            line = token.map[0] + 1 if token.map else line
            if token.type in ("fence", "code_block"):
                language, _, file = token.info.partition(" title=")
                yield Example(f"{page}:{line}", language if token.markup else "sh", token.content, file)
            spans = [child.content for child in token.children or () if child.type == "code_inline"]
            yield from (Example(f"{page}:{line}", "inline", span) for span in spans)
