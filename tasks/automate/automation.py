"""From scenarios to the suite in a project: each test is written, tried, and kept only if it can fail."""

import re
from collections.abc import Callable, Collection
from functools import partial

from ...core.appmap import AppMap
from ...core.assets import Assets, Lineage, VerificationAsset
from ...core.config import Config
from ...core.files import write_text
from ...core.generated import GeneratedFiles
from ...core.record import Progress, digest
from ...core.scenarios import Scenarios
from ...core.triage import load_triage
from ...core.words import identifier, unique
from ...core.workspace import Workspace
from ...sensors.support.items import MARKER
from ..engine.suite import SUITE, content_of
from ..engine.trial import trying
from .page_objects import SIGN_IN, page_files
from .scaffold import CONFTEST, require_fixtures, scaffold
from .source import names_of
from .writer import TestFile

_OWNED = re.compile(f"{SUITE}/(?!features/)")
_OF_ONE_TEST = re.compile(f"{SUITE}/(test_|data/steps/)")


def automate(
    workspace: Workspace,
    config: Config,
    scenarios: Scenarios,
    app: AppMap,
    progress: Progress,
    *,
    only: Collection[str] = (),
    headed: bool = False,
) -> Assets:
    generated, scenarios = GeneratedFiles(workspace), load_triage(workspace.project).applied(scenarios)
    require_fixtures(generated)
    before = {asset.requirement: asset for asset in (workspace.load(Assets) or Assets()).assets}
    names, stems = names_of(app), set[str]()
    every = [TestFile(s, unique(identifier(s.requirement, "r"), stems), names) for s in scenarios.scenarios]
    tests = [test for test in every if test.scenario.steps and (not only or test.scenario.requirement in only)]
    files = scaffold() | page_files(app) if config.target.url or tests or before else {}
    files |= {path: text for test in tests for path, text in test.data.items()}
    shared = [path for path in files if path.startswith(f"{SUITE}/support/") or path in (CONFTEST, SIGN_IN)]
    assets: dict[str, VerificationAsset] = {}

    with trying(workspace, config, app, progress, headed=headed) as trial:
        for path, text in (files | {test.path: test.source() for test in tests}).items():
            if not generated.edited(path, text):
                write_text(trial.root / path, text)
        content = partial(content_of, trial.root, read={})
        lineages = {test.node: _lineage(test, shared, content, generated) for test in tests}
        for test in tests:
            earlier, lineage = before.get(test.scenario.requirement), lineages[test.node]
            lineage.adaptations = earlier.lineage.adaptations if earlier else []
            if earlier and (reason := _outdated(test, earlier.lineage, lineage)):
                assets[earlier.requirement] = earlier.model_copy(update={"state": "stale", "reason": reason})
        current = [test for test in tests if test.scenario.requirement not in assets]
        conclusions = trial.prove(
            {test.node: test.scenario for test in current},
            {node: lineage.content for node, lineage in lineages.items()},
            before.values(),
            edited=[node for node, lineage in lineages.items() if lineage.edited],
        )
        workspace.save(trial.sightings())
        for test in current:
            conclusion, lineage = conclusions[test.node], lineages[test.node]
            assets[test.scenario.requirement] = VerificationAsset(
                requirement=test.scenario.requirement,
                test=test.node,
                state=conclusion.state,
                reason=MARKER.sub("…", conclusion.reason),
                checks=sum(step.role == "then" for step in test.scenario.steps),
                proofs=conclusion.proofs,
                lineage=lineage,
            )
            if conclusion.state in ("proved", "red"):
                files[test.path] = test.source(conclusion.reason if conclusion.state == "red" else "")

    # A test whose sentence still stands stays in the suite, even while it is left out, blocked or without a path.
    for test in every:
        earlier = before.get(test.scenario.requirement)
        wording = digest(test.scenario.text), test.scenario.steps_digest
        if not earlier or (test.scenario.gap and test.scenario.gap.basis == "retired"):
            continue
        is_read_alike = earlier.lineage.meanings.items() <= test.scenario.meanings.items()
        if (earlier.lineage.requirement, earlier.lineage.steps) == wording and is_read_alike:
            assets.setdefault(earlier.requirement, earlier)
    staying = [asset for asset in assets.values() if asset.state != "unproved"]
    staying += [asset for name, asset in before.items() if only and name not in only]
    spared = {path for asset in staying for path in asset.lineage.files if _OF_ONE_TEST.match(path)} - set(files)
    kept = generated.sync(files, lambda path: bool(_OWNED.match(path)) and path not in spared)
    ordered = [assets[test.scenario.requirement] for test in every if test.scenario.requirement in assets]
    return Assets(assets=ordered, kept=kept)


def _lineage(
    test: TestFile, shared: list[str], content: Callable[[list[str]], str], generated: GeneratedFiles
) -> Lineage:
    own = [
        f"{SUITE}/{path}" for names in test.uses for path in (f"pages/{names.module}.py", f"data/{names.module}.json")
    ]
    files = [test.path, *test.data, *own, *shared]
    edited = generated.edited(test.path, test.source())
    written = test.scenario.written
    return Lineage(
        requirement=digest(test.scenario.text),
        files=files,
        content=content(files),
        edited=edited,
        steps=test.scenario.steps_digest,
        meanings=test.scenario.meanings,
        author=""
        if not written or (written.proposed and written.covers)
        else "model"
        if written.proposed
        else "person",
    )


def _outdated(test: TestFile, earlier: Lineage, lineage: Lineage) -> str:
    """Why what a person wrote no longer speaks for the requirement, if it doesn't."""
    if lineage.edited and (earlier.requirement, earlier.steps) != (lineage.requirement, lineage.steps):
        return f"It has changed since {test.path} was edited. Delete that file to have it written anew"
    if test.scenario.written and earlier.author == "person" and earlier.steps == lineage.steps:
        where = test.scenario.written.sources[0]
        changed = earlier.requirement != lineage.requirement
        return f"It was reworded after the steps at {where} were written. Mend them, or their title" * changed
    return ""
