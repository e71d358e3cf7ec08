"""The structure that authors show by other means than their format's own: headings, and one requirement a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ....core.formats import Block
from .cues import SECTION_NUMBER, is_title, role_of, says, states_a_need
from .entries import is_next_step
from .labels import Labels

BOLD_LEVEL = 9
_SENTENCE_END = re.compile(r"[.!][\"”)]?$")


def outlined(blocks: list[Block], labels: Labels) -> Iterator[Block]:
    blocks = [block for block in blocks if block.text]
    for index, block in enumerate(blocks):
        if block.kind in ("header_row", "row"):
            yield block
        elif block.kind == "heading":
            yield _as_heading(block, block.level)
        else:
            beside = [one for one in blocks[max(index - 1, 0) : index + 2] if one is not block]
            among_items = any(one.kind == "item" for one in beside)
            for piece in _pieces(block, labels):
                yield _as_heading(piece, BOLD_LEVEL) if _is_heading(piece, among_items) else piece


def _is_heading(block: Block, among_items: bool) -> bool:
    text, bold = block.cells[0], " ".join(block.lead.split()) == block.text
    if block.kind == "item":
        stands_out = bold or text.isupper() or not among_items
        return block.number.isdigit() and is_title(text, 6) and stands_out and text[0].isupper()
    if number := SECTION_NUMBER.match(text):
        name = text[number.end() :]
        short = is_title(name.removesuffix(".") if bold else name) and not says("withdrawn", name)
        return short and name[0].isupper() and (bold or not name.endswith(":"))
    return block.level == 0 and is_title(text) and (bold or (text.isupper() and " " in text and "-" not in text))


def _as_heading(block: Block, level: int) -> Block:
    """Where the format gives no level, or one by the size of the letters, the heading's number does."""
    number = SECTION_NUMBER.match(block.text)
    if level == BOLD_LEVEL or block.part:
        level = number[1].count(".") + 1 if number else max(block.level, 1) if block.number else level
    return replace(block, kind="heading", level=level)


def _pieces(block: Block, labels: Labels) -> Iterator[Block]:
    """A block is one piece, unless its lines start with ids or are each a sentence of their own."""
    lines = block.cells[0].split("\n")
    if len(lines) == 1:
        yield block
        return
    own = [n for n, line in enumerate(lines) if n == 0 or _stands_alone(lines[n - 1], line)]
    needs, sentences = sum(states_a_need(lines[n]) for n in own), all(map(_SENTENCE_END.search, lines))
    free = block.kind == "paragraph" and not labels.starts(lines[0])
    many = needs > max(1, len(own) / 2 - 1) or (needs > 0 and sentences and len(lines) > 2)
    listed = free and many and len(own) >= max(2, 0.7 * len(lines))
    stories = [n for n in own if says("story", lines[n])]
    starts = {0, *(own if listed else stories if free and len(stories) > 1 else ())}
    starts |= {n for n in range(1, len(lines)) if labels.starts(lines[n]) and not says("goes_on", lines[n - 1])}
    for start, end in pairwise([*sorted(starts), len(lines)]):
        text = "\n".join(lines[start:end])
        # Each line of such a run is as much a requirement as the items of a list are.
        is_item = listed and (states_a_need(text) or (len(re.findall(r"\w+", text)) > 2 and text.endswith(".")))
        yield replace(
            block,
            kind="item" if is_item else block.kind,
            line=block.line + start,
            cells=[text],
            lead=block.lead * (start == 0),
        )


def _stands_alone(above: str, line: str) -> bool:
    if says("story", line):
        return True
    if is_next_step("given", line) or (":" in line and role_of(line.partition(":")[0])):
        return False
    if _SENTENCE_END.search(above) and states_a_need(line):
        return True
    return line[:1].isupper() and not says("goes_on", above) and not says("story_goes_on", line)
