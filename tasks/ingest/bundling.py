"""The contract of each component that has an API, as one document that refers to nothing outside itself."""

import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ...core.config import Config
from ...core.contracts import Contract
from ...core.errors import InputError, TransientError
from ...core.files import write_bytes
from ...core.knowledge import Knowledge
from ...core.record import digest
from ...core.target import TargetConfig
from ...core.words import some_of
from ...core.workspace import Workspace
from ...sensors.support.calling import NoAnswer, fetch
from ...sensors.support.sending import Outgoing
from ...sensors.support.settings import Settings, origin
from ...sensors.support.trouble import Blocked
from .contracts import read_contract
from .references import References
from .sources import SourceFile, Sources
from .trees import MAX_STEPS, Node, read_tree

_DRAWN_IN = "x-surveyor-parts"
_FREE_FORM = ("example", "examples", "default", "enum", "const")


def load_contracts(config: Config, *, live: bool) -> list[Contract]:
    """Unless `live`, one that the API publishes is the copy last fetched, and without a copy it is left out."""
    found = []
    for name, part in ((name, part) for name, part in config.parts.items() if part.api):
        assert part.api
        if not re.match("https?://", given := part.api.contract):
            path = given or _the_ingested(config, name)
            found.append(_read(name, SourceFile(Path(config.project, path), path, "contract", Path(config.project))))
            continue
        folder = Workspace(Path(config.project)).cache / "contracts" / digest(given)
        if live:
            _fetch(config, name, part, folder)
        for copy in folder.glob("contract.*"):
            found.append(_read(name, SourceFile(copy, urlsplit(given).path, "contract", folder)))
    return found


def _invalid(component: str, problem: str) -> InputError:
    return InputError("contract_invalid", f"The contract of {component} cannot be used. {problem}", component=component)


def _the_ingested(config: Config, component: str) -> str:
    files = Sources(Path(config.project), config.ingest.sources, config.ingest.exclude).files
    if len(found := [file.name for file in files if file.kind == "contract"]) != 1:
        there = f"The project has several: {some_of(found)}" if found else "The project has no OpenAPI document"
        raise _invalid(component, f"{there}. Name one in api.contract.")
    return found[0]


def _fetch(config: Config, component: str, part: TargetConfig, folder: Path) -> None:
    """The last copy stands in while the API is down, so that the sensors can say that it is."""
    assert part.api
    try:
        is_own = origin(url := part.api.contract) == origin(home := part.api.url or part.url)
    except ValueError:
        raise _invalid(component, "api.contract is no address.") from None
    if not is_own:
        raise _invalid(component, "Only a file, or an address at the API's own origin, can be named in api.contract.")
    settings = Settings.of(config.model_dump()).of_component(component, home)
    try:
        answer = fetch(settings, Outgoing("GET", url, {}, b"", "fetch"), part.api.patience)
    except (NoAnswer, Blocked) as trouble:
        problem, is_down = f"{trouble}.", isinstance(trouble, NoAnswer)
    else:
        if answer.status == 200:
            shutil.rmtree(folder, ignore_errors=True)
            write_bytes(folder / f"contract.{'json' if answer.body.lstrip()[:1] == b'{' else 'yaml'}", answer.body)
            return
        problem, is_down = f"{urlsplit(url).path} answered {answer.status}.", answer.status >= 500
    if not is_down:
        raise _invalid(component, problem)
    if not folder.exists():
        raise TransientError("target_unreachable", f"The contract of {component} could not be had: {problem}", url=home)


def _read(component: str, file: SourceFile) -> Contract:
    try:
        read_contract(file, known := Knowledge())
        document = _Bundle(file, component).whole()
    except InputError as error:
        raise (error if error.code == "contract_invalid" else _invalid(component, error.message)) from None
    if not known.endpoints:
        raise _invalid(component, f"{file.name} lists no operation.")
    base = known.endpoints[0].base
    return Contract(
        component=component,
        name=file.name,
        base=base,
        endpoints=known.endpoints,
        schemas=known.schemas,
        document=document,
    )


class _Bundle:
    """Schemathesis would fetch whatever a reference names, so it is given none but pointers into the document."""

    def __init__(self, file: SourceFile, component: str) -> None:
        self._file, self._component, self._tree = file, component, read_tree(file.path)
        self._references = References(file, self._tree)
        self._drawn: dict[int, str] = {}
        self._waiting: list[Node] = []
        self._steps = 0

    def whole(self) -> dict[str, Any]:
        document = self._plain(self._tree)
        parts = {self._drawn[id(node)]: self._plain(node) for node in self._waiting}  # The list grows meanwhile.
        version = {key: self._tree.text(key) for key in ("openapi", "swagger") if key in document}
        return document | version | ({_DRAWN_IN: parts} if parts else {})

    def _plain(self, tree: Any, *, is_data: bool = False) -> Any:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _invalid(self._component, f"It unfolds to over {MAX_STEPS:,} parts.")
        if isinstance(tree, list):
            return [self._plain(one, is_data=is_data) for one in tree]
        if not isinstance(tree, Node):
            return tree
        plain = {key: self._plain(one, is_data=is_data or key in _FREE_FORM) for key, one in tree.items()}
        plain.pop("externalValue", None)
        if isinstance(tree.get("$ref"), str):
            if pointer := self._pointer(tree):
                return plain | {"$ref": pointer}
            if not is_data:
                raise _invalid(self._component, [*self._references.problems.values()][-1])
            del plain["$ref"]
        return plain

    def _pointer(self, node: Node) -> str:
        if (target := self._references.target(node)) is None:
            return ""
        if node.file == self._file.path and node["$ref"].startswith("#"):
            return node["$ref"]
        if id(target) not in self._drawn:
            self._drawn[id(target)] = f"part{len(self._drawn)}"
            self._waiting.append(target)
        return f"#/{_DRAWN_IN}/{self._drawn[id(target)]}"
