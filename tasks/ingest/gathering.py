"""Reading every source, and setting what they say against each other."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from ...core.errors import InputError
from ...core.knowledge import Fact, Knowledge, Route, SourceKind
from ...core.record import Source
from ...core.requirements import Requirement
from .addresses import RouteIndex
from .code import Unit, outline, read_code
from .contracts import read_contract
from .disagreements import compare
from .documents import distinct, read_facts
from .features import read_feature
from .mentions import Mentions
from .sources import THEN, SourceFile, Sources
from .traffic import read_traffic


def ingest(sources: Sources, requirements: Sequence[Requirement] = (), *, strict: bool = False) -> Knowledge:
    """What cannot be read is named in `skipped`. If `strict`, it is an error for a file that was asked for by name."""
    gathering, refused = _Gathering(requirements), list(sources.refused)
    knowledge = gathering.knowledge
    knowledge.skipped += [*map(str, refused), *sources.left]
    for file in sources.files:
        try:
            gathering.read(file)
        except InputError as error:
            error.message = error.message.replace(str(file.path), file.name)
            knowledge.skipped.append(error.message)
            refused += [error] * file.named
    if strict and refused:
        raise InputError(refused[0].code, " ".join(map(str, refused)), then=THEN, **refused[0].details)
    return gathering.finish()


class _Gathering:
    def __init__(self, requirements: Sequence[Requirement]) -> None:
        self.knowledge = Knowledge()
        self._requirements = requirements
        self._stating = {one.source.path for one in requirements}
        self._mentions = Mentions(one.id for one in requirements)
        self._facts: list[Fact] = []
        self._units: dict[str, list[Unit]] = {"code": [], "test": []}
        self._read: Counter[SourceKind] = Counter()

    def read(self, file: SourceFile) -> None:
        knowledge = self.knowledge
        if file.kind == "document":  # A requirement is not a rule as well.
            self._facts += [one for one in read_facts(file) if one.kind != "rule" or file.name not in self._stating]
        elif file.kind == "contract":
            read_contract(file, knowledge)
        elif file.kind == "traffic":
            read_traffic(file, knowledge)
        elif file.name.lower().endswith((".feature", ".feature.md")):
            knowledge.tests += [] if file.name in self._stating else read_feature(file, self._mentions)
        else:
            self._units[file.kind].append(unit := outline(file))
            if unit.unparsed:
                knowledge.skipped.append(
                    f"{unit.at(unit.unparsed)} could not be parsed; the rest of the file was read."
                )
        self._read[file.kind] += 1

    def finish(self) -> Knowledge:
        knowledge = self.knowledge
        knowledge.files, knowledge.facts = dict(sorted(self._read.items())), distinct(self._facts)
        try:
            read_code(self._units["code"], self._units["test"], self._mentions, knowledge)
        except RecursionError:
            knowledge.skipped.append(
                "The code's routers or lists hold each other too deeply, so some of it went unread."
            )
        known = RouteIndex(filter(_is_telling, (*knowledge.routes, *knowledge.endpoints)))
        for test in knowledge.tests:
            found = (known.serving(_visited(visit, test.source))[:1] for visit in test.visits)
            test.covers = list(dict.fromkeys(str(route) for routes in found for route in routes))
        compare(knowledge, self._requirements)
        return _storable(knowledge)


def _is_telling(route: Route) -> bool:
    """One that fits every address says nothing of what a test covers."""
    return route.path != "/*" and not (route.floating and re.fullmatch(r"(/|{\w*})*", route.path))


def _visited(visit: str, source: Source) -> Route:
    method, _, path = visit.partition(" ")
    return Route(method=method, path=path.lstrip("…"), floating=path.startswith("…"), origin="code", source=source)


def _storable(knowledge: Knowledge) -> Knowledge:
    """An escape in a source, or a file's name, can spell half a character, and no record can hold one."""
    text = json.dumps(knowledge.model_dump(exclude_defaults=True), ensure_ascii=False)
    return Knowledge.model_validate_json(text.encode(errors="replace"))
