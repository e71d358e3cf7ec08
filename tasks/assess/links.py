"""The links of a Markdown page that lead to a file of the project, or to a heading. Nothing is fetched."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...core.errors import InputError
from ...core.files import read_text

MARKDOWN = (".md", ".markdown")
_PARSER = MarkdownIt("commonmark").enable("table")
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|/")
"""What starts with a slash depends on where the pages are served."""
_NAMED = re.compile(r"""\b(?:id|name)=["']([^"']+)|\{#([\w-]+)\}""")


@dataclass(frozen=True)
class Link:
    line: int
    target: str
    is_dead: bool


class Pages:
    def __init__(self, project: Path) -> None:
        self._project = project.resolve()
        self._parsed: dict[Path, list[Token] | None] = {}

    def links_in(self, name: str) -> Iterator[Link]:
        page = self._project / name
        for line, target in _targets(self._tokens(page) or []):
            address, _, anchor = target.partition("#")
            path = unquote(address.partition("?")[0])
            file = Path(os.path.normpath(page.parent / path)) if path else page
            if target and not _ELSEWHERE.match(target) and file.is_relative_to(self._project):
                yield Link(line, unquote(target), not self._is_there(file, unquote(anchor)))

    def _is_there(self, file: Path, anchor: str) -> bool:
        """Many sites serve `guide.md` as `guide` or as `guide.html`."""
        spellings = (str(file), f"{str(file).removesuffix('.html')}.md")
        if not (found := next(filter(os.path.exists, spellings), "")):
            return False
        tokens = self._tokens(Path(found)) if anchor and found.lower().endswith(MARKDOWN) else None
        return tokens is None or anchor.lower() in {"top", *_anchors(tokens)}

    def _tokens(self, page: Path) -> list[Token] | None:
        if page not in self._parsed:
            try:
                self._parsed[page] = _PARSER.parse(read_text(page))
            except InputError:
                self._parsed[page] = None
        return self._parsed[page]


def _targets(tokens: list[Token]) -> Iterator[tuple[int, str]]:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        for child in token.children or ():
            line += child.type in ("softbreak", "hardbreak")
            if child.type in ("link_open", "image"):
                yield line, str(child.attrs.get("href") or child.attrs.get("src") or "")


def _anchors(tokens: list[Token]) -> Iterator[str]:
    """Of headings as GitHub makes them, and those that the page names itself."""
    seen = Counter[str]()
    for before, token in zip([None, *tokens], tokens, strict=False):
        yield from ((by_html or by_braces).lower() for by_html, by_braces in _NAMED.findall(token.content))
        if before and before.type == "heading_open":
            words = "".join(one.content for one in token.children or () if one.type in ("text", "code_inline"))
            slug = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield slug + f"-{seen[slug]}" * bool(seen[slug])
            seen[slug] += 1
