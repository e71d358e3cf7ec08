"""Learning to download a list as a file."""

from pathlib import PurePosixPath

from ...core.appmap import Export
from ...core.moves import Move
from ...core.words import mentions
from ...sensors.page import Control, read_page
from .specimen import Specimen

_MAX_TRIED = 3


def learn_exports(specimen: Specimen) -> None:
    """One click, or two where the first brings up a choice of formats. What the file holds is for a test to judge."""
    pages, exports = specimen.pages, specimen.entity.listing.exports
    for target in [pages.describe(control) for control in _exporting(specimen, specimen.tools())]:
        specimen.tools()
        first = Move(do="click", target=target)
        downloads = pages.downloads()
        pages.follow([first])
        ways = [([first], name)] if (name := downloads.name()) else _second_clicks(specimen, first)
        for moves, name in ways:
            ending = PurePosixPath(name).suffix[1:].lower()
            if name and all(known.format != ending for known in exports):
                exports.append(Export(format=ending, moves=moves))


def _second_clicks(specimen: Specimen, first: Move) -> list[tuple[list[Move], str]]:
    pages, found = specimen.pages, []
    offered = _exporting(specimen, read_page(pages.tab).visible)
    for target in [target for control in offered if (target := pages.describe(control)) != first.target]:
        pages.listing()
        downloads = pages.downloads()
        pages.follow(moves := [first, Move(do="click", target=target)])
        found.append((moves, downloads.name()))
    return found


def _exporting(specimen: Specimen, controls: list[Control]) -> list[Control]:
    named = (c for c in controls if not c.is_field and not c.in_chrome and mentions(c.name, "export"))
    return [control for control in named if not specimen.expedition.avoids(control.name)][:_MAX_TRIED]
