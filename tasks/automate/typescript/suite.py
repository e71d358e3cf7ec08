"""Writing `e2e-ts/`. Its source is `e2e/` as it was proved, so a person's repair of a page object is carried over."""

import ast
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from ....core.assets import Assets, VerificationAsset
from ....core.errors import RefusedError
from ....core.files import read_text
from ....core.generated import GeneratedFiles
from ....core.record import digest
from ....core.scenarios import Scenario, Scenarios
from ....core.words import counted
from ....core.workspace import Workspace
from ....sensors import support
from ....sensors.support import launching
from ...engine.suite import SUITE, content_of
from .counterparts import SUPPORT, Counterparts, NoCounterpart, Shape
from .page_objects import translate_page
from .source import TEMPLATES, file_stem, templates
from .specs import translate_test

FOLDER = "e2e-ts"
_SIGN = f"{FOLDER}/support/scene.ts"
"""By this file the folder is known to be Surveyor's."""
_SHARED = ("probe.js", "words.json", "door.js", "door.json")
_THROUGH_THE_DOOR = ("actor", "door", "signedIn")


@dataclass
class Translation:
    files: dict[str, str]
    specs: dict[str, str] = field(default_factory=dict)
    """The path of each requirement's spec."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each other requirement has none."""
    kept: list[str] = field(default_factory=list)
    """Files that a person edited, and that were therefore left alone."""


def write_suite(workspace: Workspace, scenarios: Scenarios, assets: Assets) -> Translation:
    generated, folder = GeneratedFiles(workspace), workspace.project / FOLDER
    translation = translate(workspace.project, scenarios, assets)
    if not (workspace.project / _SIGN).exists() and (
        folder.is_file() or any(generated.edited(path, text) for path, text in translation.files.items())
    ):
        message = f"{FOLDER} holds files that are not Surveyor's, so it is left alone. Move it aside."
        raise RefusedError("foreign_typescript", message, then="surveyor typescript")
    translation.kept = generated.sync(translation.files, lambda path: path.startswith(f"{FOLDER}/"))
    return translation


def keep_in_step(workspace: Workspace, scenarios: Scenarios, assets: Assets) -> list[str]:
    """Write the suite again if the project has one. Returns what its keeper should be told."""
    if not (workspace.project / _SIGN).exists():
        return []
    translation = write_suite(workspace, scenarios, assets)
    told = [f"{path} has been edited, so it was left as it is." for path in translation.kept]
    tested = {asset.requirement for asset in assets.assets if asset.state in ("proved", "red")}
    if lost := tested & set(translation.left_out):
        told.append(f"{FOLDER} lacks {counted(len(lost), 'test')} of {SUITE}; {FOLDER}/left-out.json says why.")
    return told


def translate(project: Path, scenarios: Scenarios, assets: Assets) -> Translation:
    known, translation = Counterparts.read(), Translation(_scaffold())
    pages = _pages(project, known, translation.files)
    asset_of = {asset.requirement: asset for asset in assets.assets}
    for scenario in scenarios.scenarios:
        name, asset = scenario.requirement, asset_of.get(scenario.requirement)
        if asset is None:
            translation.left_out[name] = "It has no test."
        elif obstacle := _obstacle(project, scenario, asset):
            translation.left_out[name] = obstacle
        else:
            origin = project / asset.test.partition("::")[0]
            path = f"{FOLDER}/tests/{file_stem(origin.stem.removeprefix('test_'))}.spec.ts"
            try:
                translation.files[path] = translate_test(_parse(origin), scenario.text, asset, known, pages)
                translation.specs[name] = path
            except NoCounterpart as lack:
                needs = "Its written steps need" if scenario.written else "It needs"
                translation.left_out[name] = f"{needs} {lack}, which has no counterpart in TypeScript."
    for file in sorted((project / SUITE / "data").glob("*.json")):
        translation.files[f"{FOLDER}/data/{file.name}"] = read_text(file)
    translation.files[f"{FOLDER}/left-out.json"] = _json({"version": 1, "left_out": translation.left_out})
    return translation


def _obstacle(project: Path, scenario: Scenario, asset: VerificationAsset) -> str:
    if asset.state not in ("proved", "red"):
        return f"Its test is {asset.state.replace('_', ' ')}."
    if scenario.sensor and not scenario.written:
        return "It is about a command or an API, and those are tested in Python alone."
    if asset.lineage.requirement != digest(scenario.text):
        return "It was reworded after its test was written."
    # The record is a committed file, so a path in it is not trusted.
    if not re.match(rf"{SUITE}/test_\w+\.py::", asset.test, re.ASCII):
        return f"Its test is not in {SUITE}."
    if asset.state == "proved" and content_of(project, asset.lineage.files) != asset.lineage.content:
        return "Its test has changed since it was proved."
    return ""


def _pages(project: Path, known: Counterparts, files: dict[str, str]) -> dict[str, str]:
    """Adds the page objects to `known` and to `files`. Returns the module of each."""
    modules, door = dict[str, str](), ""
    for file in sorted((project / SUITE / "pages").glob("*.py")):
        if not re.fullmatch(r"[a-z]\w*", file.stem, re.ASCII):
            continue
        try:
            page = translate_page(file.stem, _parse(file), known)
        except NoCounterpart as lack:
            if file.stem == "sign_in":
                known["Scene"].missing |= dict.fromkeys(_THROUGH_THE_DOOR, str(lack))
            for name in re.findall(r"^class (\w+)", file.read_text(encoding="utf-8", errors="replace"), re.M):
                known.setdefault(name, Shape(missing={"constructor": str(lack)}))
            continue
        modules[page.name], files[f"{FOLDER}/pages/{file_stem(file.stem)}.ts"] = file.stem, page.source
        door = page.name if file.stem == "sign_in" else door
    files[f"{FOLDER}/fixtures.ts"] = templates().get_template("fixtures.ts.jinja").render(door=door)
    return modules


def _parse(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        raise NoCounterpart(f"the missing or broken {file.name}") from None


def _scaffold() -> dict[str, str]:
    copied = [*sorted(SUPPORT.glob("*.ts")), *(Path(support.__file__).with_name(name) for name in _SHARED)]
    files = {f"{FOLDER}/support/{file.name}": file.read_text(encoding="utf-8") for file in copied}
    for name in ("package.json", "tsconfig.json", "playwright.config.ts"):
        files[f"{FOLDER}/{name}"] = (TEMPLATES / name).read_text(encoding="utf-8")
    chromium = {
        "shells": launching.HEADLESS_SHELLS,
        "browsers": launching._BROWSERS,
        "args": launching.launch_options()["args"],
    }
    return files | {
        f"{FOLDER}/support/chromium.json": _json(chromium),
        f"{FOLDER}/.gitignore": "node_modules/\nplaywright-report/\ntest-results/\n",
    }


def _json(content: object) -> str:
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"
